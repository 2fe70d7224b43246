// The compat contract: which extensions and tools a child agent inherits from its parent's Pi.
// Edit packages/compat-contract/src/extension-inheritance.ts only; `npm run build` copies it into both extensions.
import { existsSync, readFileSync, realpathSync } from "node:fs";
import { dirname, join, resolve } from "node:path";

export const CONVERSION_PACKAGE = "@howaboua/pi-codex-conversion";

/** The part of Pi's `sourceInfo` that the contract reads. */
export interface ToolSource {
  path: string;
  source: string;
  origin: string;
  baseDir?: string | undefined;
}

export interface InheritedExtensionMetadata {
  extensionPaths: string[];
  inheritedToolNames: string[];
}

export interface PackageIdentity {
  /** Null when the manifest of an npm package cannot be read, or has no version. */
  version: string | null;
  source: string;
}

interface Manifest {
  name?: unknown;
  version?: unknown;
}

const isSynthetic = (path: string): boolean => path.startsWith("<") || path.startsWith("builtin:");

/** Pi reports paths as configured and Node resolves links, so one file can have two names. */
function canonical(path: string): string {
  try {
    return realpathSync.native(path);
  } catch {
    return resolve(path);
  }
}

function readManifest(folder: string): Manifest | null {
  try {
    return JSON.parse(readFileSync(join(folder, "package.json"), "utf8").replace(/^\uFEFF/, "")) as Manifest | null;
  } catch {
    return null;
  }
}

/** The nearest `package.json` above a file. A broken one gives null: the next one up is another package's. */
export function manifestAbove(path: string): Manifest | null {
  if (isSynthetic(path)) return null;
  for (let folder = dirname(canonical(path)); ; folder = dirname(folder)) {
    if (existsSync(join(folder, "package.json")) || folder === dirname(folder)) return readManifest(folder);
  }
}

function packageManifest({ path, source, origin, baseDir }: ToolSource): Manifest | null {
  if (origin === "package") return baseDir ? readManifest(baseDir) : null;
  // Pi gives no folder for a package that was loaded with `-e`.
  return source === "cli" ? manifestAbove(path) : null;
}

/** Describes the package that a tool came from if it has exactly this name, and gives null otherwise. */
export function identifyPackage(sourceInfo: ToolSource, name: string): PackageIdentity | null {
  const { source, origin } = sourceInfo;
  const manifest = packageManifest(sourceInfo);
  const matches = source.startsWith("npm:")
    ? origin === "package" && (source === `npm:${name}` || source.startsWith(`npm:${name}@`))
    : manifest?.name === name;
  return matches ? { version: typeof manifest?.version === "string" ? manifest.version : null, source } : null;
}

/** Call it when the answer is needed: the conversion package changes the active tools with the model. */
export function collectInheritedExtensionMetadata(
  allTools: readonly { name: string; sourceInfo: ToolSource }[],
  activeToolNames: readonly string[],
  ownExtensionPath: string,
): InheritedExtensionMetadata {
  const ownFile = canonical(ownExtensionPath);
  const active = new Set(activeToolNames);
  const pathsByFile = new Map<string, string>();
  const inheritedToolNames: string[] = [];
  for (const { name, sourceInfo } of allTools) {
    if (isSynthetic(sourceInfo.path) || sourceInfo.path === ownExtensionPath) continue;
    const file = canonical(sourceInfo.path);
    if (file === ownFile) continue;
    const isConversion = identifyPackage(sourceInfo, CONVERSION_PACKAGE) !== null;
    if (isConversion) inheritedToolNames.push(name);
    if (isConversion || active.has(name)) pathsByFile.set(file, sourceInfo.path);
  }
  return { extensionPaths: [...pathsByFile.values()], inheritedToolNames };
}
