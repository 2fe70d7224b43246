// Reading what comes from the far side.
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { isInWorktree, staysInWorktree } from "../../../src/features/machines/mirror.ts";
import { Splitter } from "../../../src/features/machines/connection.ts";
import { gitPath } from "../../../src/base/git-paths.ts";

test("a mark is found however the stream is cut", async () => {
  const piece = fc.string({ unit: fc.constantFrom("@", "a", "b", "@ab", "x"), maxLength: 4 });
  await fc.assert(
    fc.property(fc.array(piece), (chunks) => {
      let seen = "";
      const splitter = new Splitter(
        "@ab",
        (data) => (seen += data.toString()),
        () => (seen += "|"),
      );
      for (const chunk of chunks) splitter.write(Buffer.from(chunk));
      splitter.end();
      expect(seen).toBe(chunks.join("").replaceAll("@ab", "|"));
    }),
  );
});

test("no spelling of .git or of a way out is let in", () => {
  const bad = [
    "../x",
    "/x",
    "a//b",
    "a/./b",
    ".git",
    "a/.GiT/x",
    ".git./x",
    ".git::$INDEX_ALLOCATION/x",
    ".g\u200cit/x",
  ];
  const good = [".gitignore", ".github/x", "a..b", "...", "git~10"];
  expect([...bad, ...good].filter((path) => isInWorktree(gitPath(path)))).toEqual(good);
});

test("a link may climb no higher than the top, and only before it goes down", () => {
  const good = ["x", "./x/y", "../x", "..", "../.gitignore"];
  const bad = ["/etc", "../..", "../../x", "x/../y", "../.git/config", "C:\\x"];
  expect([...bad, ...good].filter((target) => staysInWorktree("src/link", target))).toEqual(good);
});
