// An extension, preloaded too so that it sees every file that Pi opens. `/probe` reports what it saw since last time.
import fs from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import { basename, dirname } from "node:path";

if (!globalThis.filesRead) {
  globalThis.filesRead = new Set();
  const readers = [
    ...["openSync", "readFileSync", "open", "readFile"].map((name) => [fs, name]),
    [fs.promises, "open"],
    [fs.promises, "readFile"],
  ];
  for (const [owner, name] of readers) {
    const original = owner[name];
    owner[name] = (file, ...rest) => {
      const path = String(file);
      const isOurs = basename(dirname(dirname(path))) === "subagents" && path.endsWith(".jsonl");
      if (isOurs) globalThis.filesRead.add(basename(path));
      return original(file, ...rest);
    };
  }
  syncBuiltinESMExports();
}

export default function probe(pi) {
  pi.registerCommand("probe", {
    handler(_args, ctx) {
      globalThis.gc();
      const filesRead = [...globalThis.filesRead];
      globalThis.filesRead.clear();
      ctx.ui.notify(JSON.stringify({ heap: process.memoryUsage().heapUsed, filesRead }));
    },
  });
}
