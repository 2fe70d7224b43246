// The other side of runtime.ts. It is JavaScript because Node runs no TypeScript from inside node_modules.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

// The runtime scans its working folder for each command, and puts placeholders there. So that is an empty one.
const folder = mkdtempSync(join(tmpdir(), "pi-sandbox-runtime-"));
process.chdir(folder);
process.on("exit", () => rmSync(folder, { recursive: true, force: true }));

const started = import("@anthropic-ai/sandbox-runtime").then(async ({ SandboxManager, SandboxRuntimeConfigSchema }) => {
  const { data, error } = SandboxRuntimeConfigSchema.safeParse(JSON.parse(process.argv[2]));
  if (error) throw new Error(error.issues.map(({ path, message }) => `${path.join(".")}: ${message}`).join(" "));
  await SandboxManager.initialize(data);
  return SandboxManager;
});
// Each request is answered with the failure.
const manager = started.catch(() => undefined);

// A message with no request says that the command is over.
process.on("message", ({ id, request }) => {
  if (!request) return void manager.then((runtime) => runtime?.cleanupAfterCommand());
  void started
    .then((runtime) => runtime.wrapWithSandbox(request.command, request.shell, { filesystem: request.filesystem }))
    .then(
      (wrapped) => ({ id, wrapped }),
      (error) => ({ id, error: error.message }),
    )
    .then((reply) => process.connected && process.send(reply));
});

const stop = () => void manager.then((runtime) => runtime?.reset()).finally(() => process.exit());
for (const event of ["disconnect", "SIGINT", "SIGTERM", "SIGHUP"]) process.on(event, stop);
