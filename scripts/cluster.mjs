// `npm run test:cluster`: unpacks Debian's Slurm into `.tools/`, and runs the test in namespaces of its own.
// Slurm runs there without authentication, so nothing else may reach it. Nothing is installed on the system.
import { spawnSync } from "node:child_process";
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readlinkSync,
  renameSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { needProgram, TOOLS } from "./programs.mjs";
import { install, ROOT, run, stop } from "./run.mjs";

const SLURM = join(TOOLS, "slurm");
const PACKAGES = ["slurmctld", "slurmd", "slurm-client", "slurm-wlm-basic-plugins", "iproute2"];
const USER = "4242";

async function unpackSlurm() {
  if (existsSync(SLURM)) return;
  const plan = spawnSync("apt-get", ["install", "--simulate", "--no-install-recommends", ...PACKAGES], {
    encoding: "utf8",
    env: { ...process.env, LC_ALL: "C" },
  });
  if (plan.error) stop("This command takes Slurm from Debian's packages, so it needs apt-get.");
  if (plan.status) stop(`${plan.stderr}apt-get cannot find Slurm. Run apt-get update first.`);
  const lacking = [...plan.stdout.matchAll(/^Inst (\S+)/gm)].map(([, name]) => name);
  const partial = `${SLURM}.partial`;
  rmSync(partial, { recursive: true, force: true });
  mkdirSync(partial, { recursive: true });
  if (!(await install("Slurm", "apt-get", ["download", ...new Set([...PACKAGES, ...lacking])], partial)))
    stop("Slurm could not be downloaded. Run apt-get update, and try again.");
  for (const file of readdirSync(partial)) {
    if (await run("dpkg-deb", ["--extract", file, "."], { cwd: partial })) stop(`${file} could not be unpacked.`);
    rmSync(join(partial, file));
  }
  // Installing the packages would make these links.
  for (const name of ["slurmctld", "slurmd", "slurmstepd"]) symlinkSync(`${name}-wlm`, join(partial, "usr/sbin", name));
  renameSync(partial, SLURM);
}

export async function cluster(node) {
  for (const program of ["bwrap", "git"]) await needProgram(program);
  await unpackSlurm();
  writeFileSync(join(SLURM, "passwd"), `root:x:0:0::/root:/bin/sh\ntester:x:${USER}:${USER}::/tmp:/bin/sh\n`);
  const namespaces = [
    ["--dev-bind", "/", "/"],
    // When the test ends, so does every process that it started.
    ["--unshare-pid", "--proc", "/proc", "--die-with-parent"],
    ["--unshare-net", "--cap-add", "CAP_NET_ADMIN", "--unshare-uts", "--hostname", "localhost"],
    ["--unshare-user", "--uid", USER, "--gid", USER, "--ro-bind", join(SLURM, "passwd"), "/etc/passwd"],
    // slurmd looks for slurmstepd only there.
    ["--ro-bind", join(SLURM, "usr/sbin"), "/usr/sbin"],
  ].flat();
  const test = [node, join(ROOT, "test/cluster/run.ts"), SLURM, readlinkSync("/proc/self/ns/net")];
  return run("bwrap", [...namespaces, ...test]);
}
