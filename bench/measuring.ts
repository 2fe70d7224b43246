// What the benchmark's scenes share.
import type { Pi } from "../test/kit/pi.ts";

const REPORT = 'process.on("exit",()=>console.error("usage",process.pid,JSON.stringify(process.resourceUsage())))';

/** For `NODE_OPTIONS`. It has Pi say at its exit what `usageOf` reads. */
export const REPORT_USAGE = `--import=data:text/javascript,${encodeURIComponent(REPORT)}`;

export function usageOf(pi: Pi): { peakMiB: number; cpuMs: number } {
  const [, json = ""] = new RegExp(`usage ${pi.process.pid} (.*)`).exec(pi.stderr) ?? [];
  const { maxRSS, userCPUTime, systemCPUTime } = JSON.parse(json) as NodeJS.ResourceUsage;
  return { peakMiB: maxRSS / 1024, cpuMs: (userCPUTime + systemCPUTime) / 1000 };
}

export function median(values: number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  return ((sorted[(sorted.length - 1) >> 1] ?? Number.NaN) + (sorted[sorted.length >> 1] ?? Number.NaN)) / 2;
}
