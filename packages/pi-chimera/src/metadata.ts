import type { ToolInfo } from "@earendil-works/pi-coding-agent";
import {
  collectInheritedExtensionMetadata,
  CONVERSION_PACKAGE,
  identifyPackage,
  type InheritedExtensionMetadata,
  type PackageIdentity,
} from "./contract/extension-inheritance.ts";

export interface Metadata extends InheritedExtensionMetadata {
  conversion: (PackageIdentity & { activeToolNames: string[] }) | null;
}

export function collectMetadata(tools: ToolInfo[], active: string[], ownPath: string): Metadata {
  const inherited = collectInheritedExtensionMetadata(tools, active, ownPath);
  const first = tools.find(({ name }) => name === inherited.inheritedToolNames[0]);
  const identity = first && identifyPackage(first.sourceInfo, CONVERSION_PACKAGE);
  const activeToolNames = inherited.inheritedToolNames.filter((name) => active.includes(name));
  return { ...inherited, conversion: identity ? { ...identity, activeToolNames } : null };
}
