packages:
  - packages/*
allowBuilds:
  protobufjs: false
  esbuild: false
  "@google/genai": false
  "@ast-grep/cli": false
  tree-sitter-bash: false
  better-sqlite3: false
  context-mode: false
