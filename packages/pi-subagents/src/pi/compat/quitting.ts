// Patches that put work before Pi's quitting.
import type { ExtensionRunner } from "@earendil-works/pi-coding-agent";

/** `work` comes before any extension hears that Pi quits, so guards and servers are still there. It must not reject. */
export function beforeQuit(runner: ExtensionRunner, work: () => Promise<void>): void {
  const emit = runner.emit.bind(runner);
  runner.emit = async (event) => {
    if (event.type === "session_shutdown" && event.reason === "quit") await work();
    return emit(event);
  };
}

/**
 * At SIGHUP, SIGTERM or a dead terminal, Pi kills every command at once and is gone within seconds. This lets it hear of
 * them only after `work`, which must not reject.
 */
export function delayHangUp(work: (cause: "SIGHUP" | "SIGTERM" | "terminal") => Promise<void>): void {
  for (const signal of ["SIGHUP", "SIGTERM"] as const) {
    const others = process.listeners(signal);
    const ours = (): void =>
      void work(signal).then(() => {
        if (!process.listeners(signal).includes(ours)) return;
        for (const listener of others) process.on(signal, listener);
        process.off(signal, ours);
        if (!process.emit(signal, signal)) process.kill(process.pid, signal);
      });
    process.on(signal, ours);
    for (const listener of others) process.off(signal, listener);
  }
  for (const stream of [process.stdin, process.stdout, process.stderr] as NodeJS.EventEmitter[]) {
    if (!("isTTY" in stream && stream.isTTY)) continue;
    const emit = stream.emit.bind(stream);
    stream.emit = (event: string, ...args: unknown[]): boolean => {
      if (event !== "error") return emit(event, ...args);
      void work("terminal").then(() => stream.listenerCount(event) && emit(event, ...args));
      return true;
    };
  }
}
