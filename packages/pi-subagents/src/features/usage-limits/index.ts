// Gets agents through a provider's rate limits, usage limits, expired logins and outages.
import { lazy } from "../../base/lazy.ts";
import { isAgent } from "../../core/state.ts";
import type { Feature } from "../feature.ts";
import { ProviderBackoff } from "./backoff.ts";

export const usageLimits: Feature = {
  start({ tree, supervisor, moves }) {
    const backoff = new ProviderBackoff(tree, supervisor, moves);
    return {
      gate: backoff,
      onReport: (member, report) => (isAgent(member) ? backoff.hear(member, report) : undefined),
      close: () => backoff.close(),
    };
  },
  loadChildModule: lazy(() => import("./errors.ts")),
};
