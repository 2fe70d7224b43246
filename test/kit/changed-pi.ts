// A Pi that differs from the real one, as a later or an earlier release may.
import { cpSync, globSync, mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { expect, onTestFinished } from "vitest";
import { PI_PACKAGE } from "./home.ts";

/** For the option `piPackage`: a copy of Pi whose manifest and code have been through `change`. */
export function changedPi(change: (text: string, file: string) => string): string {
  const top = mkdtempSync(join(tmpdir(), "pi-changed-"));
  onTestFinished(() => rmSync(top, { recursive: true, force: true }));
  const copy = join(top, "pi");
  mkdirSync(join(copy, "dist"), { recursive: true });
  symlinkSync(dirname(dirname(PI_PACKAGE)), join(top, "node_modules"), "junction");
  for (const part of ["package.json", "dist/bundle", "dist/modes/interactive/theme"]) {
    cpSync(join(PI_PACKAGE, part), join(copy, part), { recursive: true });
  }
  const changed = globSync(["package.json", "dist/bundle/**/*.js"], { cwd: copy }).filter((file) => {
    const text = readFileSync(join(copy, file), "utf8");
    const next = change(text, file);
    if (next !== text) writeFileSync(join(copy, file), next);
    return next !== text;
  });
  expect(changed).not.toEqual([]);
  return copy;
}
