// Reads a workflow's file without running any of it.
import { type Expression, type Node, parse, type SpreadElement } from "acorn";
import { LineError } from "./files.ts";

export interface ParsedWorkflow {
  name?: string;
  description: string;
  /** The file as the body of a function, with every line where it was. */
  script: string;
}

const lineOf = (node: Node): number => node.loc?.start.line ?? 1;

function textIn(node: Expression | SpreadElement): string {
  if (node.type === "Literal" && typeof node.value === "string") return node.value;
  if (node.type === "TemplateLiteral" && !node.expressions.length) return node.quasis[0]?.value.cooked ?? "";
  if (node.type === "BinaryExpression" && node.operator === "+" && node.left.type !== "PrivateIdentifier")
    return textIn(node.left) + textIn(node.right);
  throw new LineError(lineOf(node), "the name and description in meta must be plain text");
}

function statementsOf(text: string): ReturnType<typeof parse>["body"] {
  try {
    return parse(text, {
      ecmaVersion: "latest",
      locations: true,
      allowReturnOutsideFunction: true,
      allowAwaitOutsideFunction: true,
      allowImportExportEverywhere: true,
    }).body;
  } catch (error) {
    const { message, loc }: { message: string; loc?: { line: number } } = Object(error);
    throw new LineError(loc?.line ?? 1, message.replace(/ \(\d+:\d+\)$/, ""));
  }
}

export function parseWorkflow(text: string): ParsedWorkflow {
  const [exported, another] = statementsOf(text).filter(({ type }) => /^(Import|Export)/.test(type));
  const declaration = exported?.type === "ExportNamedDeclaration" ? exported.declaration : undefined;
  const [meta] = declaration?.type === "VariableDeclaration" ? declaration.declarations : [];
  const isMeta = meta?.id.type === "Identifier" && meta.id.name === "meta";
  const stray = isMeta ? another : exported;
  if (stray) throw new LineError(lineOf(stray), "a workflow can import nothing, and export only meta");
  if (!exported || meta?.init?.type !== "ObjectExpression")
    throw new LineError(1, "meta must be written out, as in export const meta = { name, description }");
  const { properties } = meta.init;
  const field = (wanted: string): string | undefined => {
    const found = properties.find(
      (each) => each.type === "Property" && [Object(each.key).name, Object(each.key).value].includes(wanted),
    );
    return found?.type === "Property" ? textIn(found.value) : undefined;
  };
  const script = text.slice(0, exported.start) + text.slice(exported.start + "export".length);
  return { name: field("name"), description: field("description") ?? "", script: script.replace(/^#!/, "//") };
}
