// A Slurm cluster of one node, from unpacked Debian packages.
import { execFileSync, spawn } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, readFileSync, readlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { until } from "../kit/until.ts";

export interface Slurm {
  /** What its programs need. */
  env: Record<string, string>;
  /** The command that runs `srun`. */
  srun: string[];
  /** Runs one of its programs, and returns the lines that it printed. */
  ask(program: string, ...args: string[]): string[];
}

const configOf = (folder: string, plugins: string, cpus: number): string => `ClusterName=test
SlurmctldHost=localhost(127.0.0.1)
SlurmUser=tester
SlurmdUser=tester
PluginDir=${plugins}
AuthType=auth/none
CredType=cred/none
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
MailProg=/bin/true
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=sched_interval=1
SlurmdParameters=config_overrides
CommunicationParameters=NoInAddrAny,NoCtldInAddrAny
StateSaveLocation=${folder}
SlurmdSpoolDir=${folder}/spool
SlurmctldPidFile=${folder}/slurmctld.pid
SlurmdPidFile=${folder}/slurmd.pid
SlurmctldLogFile=${folder}/slurmctld.log
SlurmdLogFile=${folder}/slurmd.log
NodeName=localhost NodeAddr=127.0.0.1 CPUs=${cpus}
PartitionName=all Nodes=localhost Default=YES
`;

/** `outerNetwork` is the network namespace that the test was started from. */
export async function startSlurm(unpacked: string, outerNetwork: string, folder: string, cpus: number): Promise<Slurm> {
  if (!outerNetwork.startsWith("net:") || readlinkSync("/proc/self/ns/net") === outerNetwork)
    throw new Error("Slurm would be open to this machine's network. Use npm run test:cluster.");
  const lib = join(unpacked, "usr/lib");
  const libraries = join(lib, readdirSync(lib).find((name) => existsSync(join(lib, name, "slurm-wlm"))) ?? "");
  const plugins = join(libraries, "slurm-wlm");
  const env = { SLURM_CONF: join(folder, "slurm.conf") };
  const LD_LIBRARY_PATH = [plugins, libraries, libraries.replace("/usr/lib/", "/lib/")].join(":");
  const PATH = [...["usr/bin", "usr/sbin", "bin"].map((name) => join(unpacked, name)), process.env.PATH].join(":");
  const options = { env: { ...env, LD_LIBRARY_PATH, PATH } };
  const ask: Slurm["ask"] = (program, ...args) =>
    execFileSync(program, args, { ...options, encoding: "utf8" })
      .split("\n")
      .filter(Boolean);

  // With no other address than 127.0.0.1, the C library resolves no name at all.
  ask("ip", "address", "add", "127.0.0.2/8", "dev", "lo");
  mkdirSync(join(folder, "spool"), { recursive: true });
  writeFileSync(env.SLURM_CONF, configOf(folder, plugins, cpus));
  const daemons = ["slurmctld", "slurmd"];
  for (const daemon of daemons) spawn(daemon, ["-D"], { ...options, stdio: "ignore" }).unref();
  const logs = (): string => daemons.map((name) => readFileSync(join(folder, `${name}.log`), "utf8")).join("\n");
  await until(() => ask("sinfo", "--noheader", "--format=%T").includes("idle"), logs);
  return { env, srun: ["env", `LD_LIBRARY_PATH=${LD_LIBRARY_PATH}`, join(unpacked, "usr/bin/srun")], ask };
}
