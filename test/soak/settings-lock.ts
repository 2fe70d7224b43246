// Pi locks its settings while it reads them, and a kill at that moment leaves the lock. Until the lock is stale, a new Pi
// warns of it and starts with no settings, and so without the extension. A user would start it again, and the soak waits.
import { statSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Home } from "../kit/home.ts";
import { until } from "../kit/until.ts";

/** A little over Pi's ten seconds. */
const STALE_MS = 11_000;

export async function untilSettingsAreFree(home: Home): Promise<void> {
  await until(async () => {
    const lock = statSync(join(home.agentDir, "settings.json.lock"), { throwIfNoEntry: false });
    return !lock || Date.now() - lock.mtimeMs > STALE_MS || sleep(50);
  });
}
