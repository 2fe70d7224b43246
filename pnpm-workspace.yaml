packages:
  - packages/*
allowBuilds:
  protobufjs: false
  esbuild: false
  "@google/genai": false
