// What the demo's agents do. A job yields tool calls, is given their real results, and returns its answer.
import { call, type Reply, spawn, together } from "../test/kit/script.ts";

type Job<Answer = string> = Generator<Reply, Answer, string[]>;
/** The latest answer of one of the agent's children, by name. */
type Answers = (name: string) => string | undefined;

export const TEAM = {
  mapper: "Measure each package",
  auditor: "Take stock of the tests",
  librarian: "Index the manual",
};

const SKIPPED = ["node_modules/", "fixtures/"];
const OPENING_LINES = 30;

function* list(path: string): Job<string[]> {
  const [listing = ""] = yield { text: `Let me see what ${path} holds.`, ...call("ls", { path }) };
  if (listing.startsWith("Path not found")) throw new Error(`There is no ${path} folder to survey.`);
  return listing.split("\n").filter((name) => !SKIPPED.includes(name));
}

/** The matching files in and below a folder, with their lengths. */
function* measure(folder: string, suffix: string): Job<{ path: string; lines: number }[]> {
  const names = yield* list(folder);
  const paths = names.filter((name) => name.endsWith(suffix)).map((name) => folder + name);
  const reads = together(...paths.map((path) => call("read", { path, limit: OPENING_LINES })));
  const texts = paths.length ? yield { text: `Now I will measure its ${suffix} files.`, ...reads } : [];
  const files = texts.map((text, index) => {
    const more = /\[(\d+) more lines in file\. [^\n]*\]$/.exec(text)?.[1];
    // Pi counts the nothing after the last line feed as a line.
    return { path: paths[index] ?? "", lines: (more ? OPENING_LINES + Number(more) : text.split("\n").length) - 1 };
  });
  for (const name of names) if (name.endsWith("/")) files.push(...(yield* measure(folder + name, suffix)));
  return files;
}

function size(files: { lines: number }[]): string {
  const lines = files.reduce((sum, file) => sum + file.lines, 0);
  return `${lines} lines in ${files.length} ${files.length === 1 ? "file" : "files"}`;
}

function* packages(): Job<string[]> {
  return (yield* list("packages/")).filter((name) => name.endsWith("/")).map((name) => name.slice(0, -1));
}

function* mapper(answerOf: Answers): Job {
  const folders = yield* packages();
  const nameOf = (folder: string): string => folder.toLowerCase().replace(/\W/g, "_");
  const spawns = folders.map((folder) => spawn(nameOf(folder), { message: `Size up ${folder}` }));
  yield { text: `There are ${folders.length} packages, and each gets an agent of its own.`, ...together(...spawns) };
  const names = folders.map(nameOf);
  const missing = names.filter((name) => !answerOf(name));
  return missing.length ? `I have yet to hear from ${missing.join(", ")}.` : names.map(answerOf).join("\n");
}

function* source(folder: string): Job {
  const files = yield* measure(`packages/${folder}/src/`, ".ts");
  return `The source of ${folder} has ${size(files)}.`;
}

function* librarian(): Job {
  const titles: string[] = [];
  for (const name of (yield* list("docs/")).filter((entry) => entry.endsWith(".md"))) {
    const found = titles.length ? `That page is "${titles.at(-1)}". ` : "";
    const text = `${found}I will open ${name} next, and add its title to the index.`;
    const [page = ""] = yield { text, ...call("read", { path: `docs/${name}` }) };
    titles.push(/^# (.+)/m.exec(page)?.[1] ?? name);
  }
  return `The manual has ${titles.length} pages: ${titles.join(", ")}.`;
}

function* testFolders(): Job {
  return ["test/", ...(yield* packages()).map((folder) => `packages/${folder}/test/`)].join("\n");
}

function* tests(folder: string): Job {
  return size(yield* measure(folder, ".test.ts"));
}

function* stranger(): Job {
  return `I am scripted, and all I can do is list the repository: ${(yield* list("./")).join(" ")}`;
}

/** `task` is the agent's first. One that the user started with `/agents run` has no job written for it. */
export function jobOf(task: string, answerOf: Answers): Job {
  const folder = /^Size up (.+)$/.exec(task)?.[1];
  if (folder) return source(folder);
  if (task === TEAM.mapper) return mapper(answerOf);
  if (task === TEAM.librarian) return librarian();
  const tested = /^Measure the tests in (.+)$/.exec(task)?.[1];
  if (tested) return tests(tested);
  return task === "List the folders of tests" ? testFolders() : stranger();
}
