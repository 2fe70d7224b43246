// Preloaded into Pi and every Node process that it starts, for real extensions that would call their makers. It refuses
// any connection beyond this machine before the name is looked up, and lists each process in `$HOME/processes`.
import { appendFileSync } from "node:fs";
import { Socket } from "node:net";
import { homedir } from "node:os";
import { join } from "node:path";

const connect = Reflect.get(Socket.prototype, "connect");

Socket.prototype.connect = function (...args) {
  const [first, second] = args.flat();
  const host = typeof first === "object" ? first.host : typeof second === "string" && second;
  if (!host || ["127.0.0.1", "::1", "localhost"].includes(host)) return connect.apply(this, args);
  process.nextTick(() => this.destroy(new Error(`Tests do not connect to ${host}.`)));
  return this;
};

appendFileSync(join(homedir(), "processes"), `${process.pid} ${process.argv[1]}\n`);
