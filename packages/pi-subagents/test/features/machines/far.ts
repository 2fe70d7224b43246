// Machines for tests. Each has a folder of its own and only a few programs, and cannot see the folders of Pi's homes.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import * as fs from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { REPO } from "../../../../../test/kit/home.ts";
import { needProgram, writePrograms } from "../../../../../test/kit/programs.ts";
import { until } from "../../../../../test/kit/until.ts";

/** What docs/machines.md says that a machine needs. */
const NEEDED = ["sh", "git", "setsid", "cat", "chmod", "cp", "mkdir", "mkfifo", "mv", "rm", "sleep", "uname"];
/** What the tests' own commands use. */
const USED = ["env", "head", "ln", "ls", "rmdir"];

export interface Far {
  command: string[];
  /** A folder that both the machine and the test can reach. */
  shared: string;
  /** The placements' folders. */
  folders(): string[];
  /** The process groups of the connections that have been made, oldest first. */
  connections(): number[];
}

const lines = (file: string): string[] =>
  fs.existsSync(file) ? fs.readFileSync(file, "utf8").split("\n").filter(Boolean) : [];

function prepare(programs: string[]) {
  const root = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), "pi-far-")));
  onTestFinished(() => fs.rmSync(root, { recursive: true, force: true, maxRetries: 5 }));
  for (const name of ["bin", "tmp", "shared"]) fs.mkdirSync(join(root, name));
  for (const name of programs) fs.symlinkSync(needProgram(name), join(root, "bin", name));
  writePrograms(root, {
    login: `echo 'Welcome!'; echo 'Last login: never' >&2; printf 'no newline'
export PATH=${root}/bin TMPDIR=${root}/tmp HOME=${root}; exec "$@"`,
    // A test breaks a connection through its process group.
    connect: `echo $$ >>${root}/connections; exec "$@"`,
  });
  const hidden = [needProgram("bwrap"), "--dev-bind", "/", "/", "--tmpfs", tmpdir(), "--bind", root, root];
  // The checkout, and so an sshd that was fetched into it, may lie in the temporary folder too.
  const tools = join(REPO, ".tools");
  if (fs.existsSync(tools)) hidden.push("--ro-bind", fs.realpathSync(tools), fs.realpathSync(tools));
  const reachedBy = (...command: string[]): Far => ({
    command: [join(root, "connect"), ...command, join(root, "login")],
    shared: join(root, "shared"),
    folders: () => fs.readdirSync(join(root, "tmp")),
    connections: () => lines(join(root, "connections")).map(Number),
  });
  return { root, hidden: [...hidden, "--chdir", "/"], reachedBy };
}

/** A local command. It has no bash. */
export function localMachine(): Far {
  const { hidden, reachedBy } = prepare([...NEEDED, ...USED]);
  return reachedBy(...hidden);
}

async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as { port: number };
  await once(server.close(), "close");
  return port;
}

/** A real sshd on loopback. It runs as a made-up user in a user namespace, so it needs nothing of the system's. */
export async function sshMachine(): Promise<Far> {
  const [sshd, ssh, keygen] = ["sshd", "ssh", "ssh-keygen"].map(needProgram);
  const { root, hidden, reachedBy } = prepare([...NEEDED, ...USED, "bash"]);
  const file = (name: string): string => join(root, name);
  for (const key of ["host", "user"]) execFileSync(keygen!, ["-q", "-t", "ed25519", "-N", "", "-f", file(key)]);
  const port = await freePort();
  fs.writeFileSync(file("passwd"), `far:x:4242:4242::${root}:/bin/sh\n`);
  fs.writeFileSync(file("known"), `[127.0.0.1]:${port} ${fs.readFileSync(file("host.pub"), "utf8")}`);
  fs.writeFileSync(file("banner"), "Authorised users only.\n");
  const config = `ListenAddress 127.0.0.1:${port}
HostKey ${file("host")}
AuthorizedKeysFile ${file("user.pub")}
Banner ${file("banner")}
PasswordAuthentication no
StrictModes no
PidFile none
`;
  fs.writeFileSync(file("sshd_config"), config);
  const asUser = ["--unshare-user", "--uid", "4242", "--gid", "4242", "--ro-bind", file("passwd"), "/etc/passwd"];
  const [bwrap, ...args] = [...hidden, ...asUser, "--die-with-parent", sshd!, "-De", "-f", file("sshd_config")];
  const server = spawn(bwrap!, args, { stdio: ["ignore", "ignore", "pipe"], env: {} });
  onTestFinished(() => void server.kill());
  let log = "";
  server.stderr.on("data", (chunk) => (log += String(chunk)));
  await until(
    () => log.includes("Server listening"),
    () => log,
  );
  const options = ["BatchMode=yes", "IdentitiesOnly=yes", "IdentityAgent=none", `UserKnownHostsFile=${file("known")}`];
  const flags = ["-F", "none", "-i", file("user"), "-p", String(port), ...options.flatMap((each) => ["-o", each])];
  return reachedBy(ssh!, ...flags, "far@127.0.0.1");
}
