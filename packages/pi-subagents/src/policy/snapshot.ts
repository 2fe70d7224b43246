// Root as it is at one moment, as plain data. Every decision of this folder is a pure function of it.
import type { Thinking } from "../core/spec.ts";

export interface Source {
  path: string;
  isBuiltIn: boolean;
  /** What a person may call it: its file, its folder or its package. */
  names: string[];
}

export interface LoadedExtension extends Source {
  /** The events that it handles, and the tools that it registers. */
  events: string[];
  tools: string[];
  /** The providers that it has registered, those of its virtual models too. */
  providers: string[];
  /** The extension is the Codex conversion package. */
  isConversion: boolean;
}

export interface RootSnapshot {
  /** Every tool that is registered. */
  tools: { name: string; source: Source }[];
  /** The tools that are declared to root's model, and those that it can reach or enable at all. */
  activeTools: string[];
  usableTools: string[];
  /** The tools that Pi would have active, had no extension switched them off. */
  switchedOff: string[];
  /** The conversion package's tools, and the extensions that the contract says a child inherits. */
  inheritedToolNames: string[];
  extensionPaths: string[];
  extensions: LoadedExtension[];
  skills: string[];
  systemPrompt?: string;
  appendPrompt: string[];
}

export interface ModelInfo {
  provider: string;
  id: string;
  /** Its levels of reasoning, lowest first. */
  levels: Thinking[];
  contextWindow: number;
  maxOutput: number;
  /** Dollars for a million tokens. Both are 0 under a flat-rate login. */
  price: { input: number; output: number };
}

export interface Models {
  current?: ModelInfo;
  thinking: Thinking;
  /** The models with a login, and those of them that the user has picked with `--models`. */
  available: ModelInfo[];
  scoped: ModelInfo[];
}
