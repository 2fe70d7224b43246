// Imports an extension a second time, with module state of its own. Pi keeps one copy of each for the whole process.
import { AsyncLocalStorage } from "node:async_hooks";
import { randomUUID } from "node:crypto";
import { existsSync, realpathSync } from "node:fs";
import nodeModule from "node:module";
import { dirname, join, sep } from "node:path";
import { pathToFileURL } from "node:url";
import type { ExtensionFactory } from "@earendil-works/pi-coding-agent";

/** Pi's loader gives each module that it compiles a `require` with this method. */
interface Jiti {
  evalModule?(source: string, options: { filename: string; cache: object; async: boolean }): Promise<unknown>;
}

const IMPORTER = "export const load = (file: string) => import(file);";
const MARK = "pi-subagents-copy";

/** The URL of the folder whose files belong to the copy, and the query that tells them from the originals. */
const importing = new AsyncLocalStorage<{ home: string; id: string }>();
let isHooked = false;

/** The extension's package, or else its own folder. */
function homeOf(file: string): string {
  for (let folder = dirname(file); folder !== dirname(folder); folder = dirname(folder)) {
    if (existsSync(join(folder, "package.json"))) return folder;
  }
  return dirname(file);
}

/** Pi's loader leaves plain ES modules to Node, which evaluates each URL once. So a copy's files get other URLs. */
function hookImports(): void {
  if (isHooked) return;
  isHooked = true;
  // Bun has no such hooks.
  nodeModule.registerHooks?.({
    resolve(specifier, context, next) {
      const resolved = next(specifier, context);
      const inherited = context.parentURL?.includes(MARK) && new URL(context.parentURL).searchParams;
      const { home, id } = inherited
        ? { home: inherited.get("home"), id: inherited.get(MARK) }
        : (importing.getStore() ?? {});
      const { url } = resolved;
      const isOwn = home && url.startsWith(home) && !url.slice(home.length).includes("node_modules/");
      if (!isOwn || !id || !/\.m?js$/.test(url) || ![...context.conditions].includes("import")) return resolved;
      return { ...resolved, url: `${url}?${new URLSearchParams({ [MARK]: id, home }).toString()}` };
    },
  });
}

/** The packages that the extension depends on stay shared. */
export async function importApart(path: string): Promise<ExtensionFactory> {
  const jiti: Jiti = typeof require === "function" ? (require as Jiti) : {};
  if (!jiti.evalModule) throw new Error("this Pi cannot load a second copy of an extension");
  hookImports();
  const file = realpathSync(path);
  // A module with an empty cache compiles and evaluates afresh whatever it imports, with Pi's packages in reach.
  const filename = join(dirname(file), `${MARK}.ts`);
  const importer = await jiti.evalModule(IMPORTER, { filename, cache: {}, async: true });
  const { load } = importer as { load: (file: string) => Promise<{ default?: unknown }> };
  const copy = { home: pathToFileURL(homeOf(file) + sep).href, id: randomUUID() };
  const loaded = await importing.run(copy, () => load(file));
  const factory = loaded.default ?? loaded;
  if (typeof factory !== "function") throw new Error("it exports no function");
  return factory as ExtensionFactory;
}
