// The manual's links lead somewhere, and the messages that it quotes are the source's.
import { existsSync, globSync, readFileSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import { expect, test } from "vitest";
import { REPO, SUBAGENTS } from "./kit/home.ts";

const read = (file: string) => readFileSync(resolve(REPO, file), "utf8");
const prose = (file: string) => read(file).replace(/^```[^]*?^```$/gm, "");
const PAGES = globSync(["*.md", "docs/**/*.md", "packages/*/README.md"], { cwd: REPO });

/** As GitHub makes them. */
const anchorsOf = (file: string) =>
  [...prose(file).matchAll(/^#+ (.+)/gm)].map(([, title]) =>
    title!
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-"),
  );

const linksOf = (page: string) =>
  [...prose(page).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g)].map(([text, path, anchor]) => ({
    text: `${page}: ${text}`,
    file: path ? relative(REPO, resolve(REPO, dirname(page), path)) : page,
    anchor,
  }));

test("every link and anchor resolves", () => {
  const broken = PAGES.flatMap(linksOf).filter(
    ({ file, anchor }) => !existsSync(join(REPO, file)) || (anchor && !anchorsOf(file).includes(anchor)),
  );
  expect(broken.map(({ text }) => text)).toEqual([]);
});

test("the README lists every page", () => {
  const listed = linksOf("README.md").map(({ file }) => file);
  expect(PAGES.filter((page) => page.startsWith("docs") && !listed.includes(page))).toEqual([]);
});

test.each(["pi-subagents", "pi-chimera"])("the README of %s links to nothing outside its package", (name) => {
  const folder = join("packages", name);
  expect(linksOf(join(folder, "README.md")).filter(({ file }) => !file.startsWith(folder))).toEqual([]);
});

test("each message in the troubleshooting page is in the source", () => {
  const sources = globSync("src/**/*.ts", { cwd: SUBAGENTS }).map((file) => read(join(SUBAGENTS, file)));
  const entries = read("docs/troubleshooting.md").match(/^- .*/gm) ?? [];
  const unknown = entries.filter((entry) => {
    const parts = /^- \*\*`(.+?)`\*\*/.exec(entry)?.[1]?.split(" … ");
    return !sources.some((source) => parts?.every((part) => source.includes(part)));
  });
  expect(entries).not.toEqual([]);
  expect(unknown).toEqual([]);
});
