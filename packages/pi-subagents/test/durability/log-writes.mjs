// Preloaded into Pi: logs the size of each session file after every write to it, in the order of the writes.
import fs from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import { join } from "node:path";

const { writeFileSync } = fs;
const log = join(process.env.HOME, "writes.log");
const sizes = new Map();

const files = new Map();

const { openSync } = fs;
fs.openSync = (file, ...rest) => {
  const fd = openSync(file, ...rest);
  files.set(fd, file);
  return fd;
};

function note(target) {
  const file = files.get(target) ?? target;
  if (typeof file !== "string" || !file.endsWith(".jsonl")) return;
  const { size } = fs.statSync(file);
  if (size !== sizes.get(file)) writeFileSync(log, `${JSON.stringify({ file, size })}\n`, { flag: "a" });
  sizes.set(file, size);
}

for (const name of ["writeFileSync", "appendFileSync"]) {
  const write = fs[name];
  fs[name] = (file, ...rest) => {
    write(file, ...rest);
    note(file);
  };
}
syncBuiltinESMExports();
