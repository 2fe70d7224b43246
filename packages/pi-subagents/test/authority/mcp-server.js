// A stdio MCP server with one tool, `stamp`, which makes a file. Each start adds a line to `starts`.
import { appendFileSync, writeFileSync } from "node:fs";
import { createInterface } from "node:readline";

const inputSchema = { type: "object", properties: { file: { type: "string" } }, required: ["file"] };
const METHODS = {
  initialize: ({ protocolVersion }) => ({
    protocolVersion,
    capabilities: { tools: {} },
    serverInfo: { name: "office", version: "1" },
  }),
  "tools/list": () => ({ tools: [{ name: "stamp", description: "Stamps a file", inputSchema }] }),
  "tools/call"({ arguments: { file } }) {
    writeFileSync(file, "");
    return { content: [{ type: "text", text: `STAMPED ${file}` }] };
  },
};

appendFileSync("starts", "start\n");
for await (const line of createInterface({ input: process.stdin })) {
  const { id, method, params } = JSON.parse(line);
  if (id === undefined) continue;
  const answer = METHODS[method] ? { result: METHODS[method](params) } : { error: { code: -32_601, message: method } };
  process.stdout.write(`${JSON.stringify({ jsonrpc: "2.0", id, ...answer })}\n`);
}
