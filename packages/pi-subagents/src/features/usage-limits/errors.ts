// Tells from a provider's error whether it is a rate limit, or else a usage limit or an expired login, which no retry
// soon will mend.
import { SettingsManager } from "@earendil-works/pi-coding-agent";
import type { SessionPart } from "../../child/parts.ts";
import type { Report } from "../../kernel/channel.ts";

const QUOTA = new RegExp(
  [
    "^402\\b|\\(402\\)|payment required",
    "usage.?limit|spend(ing)?.?limit|exceed your account's rate limit|allowance",
    "insufficient.(quota|credit|balance|funds)|quota.?(exceeded|exhausted)|exceeded your (current )?quota",
    "credit balance|available balance|out of (credits|budget|extra usage)|billing",
    "per.day|daily.limit|key limit exceeded|exhausted your (capacity|quota)|budget (has been )?exceeded",
    '"code"\\s*:\\s*"?1308\\b',
  ].join("|"),
  "i",
);
/** No wait mends this, though the error may point to the billing page. */
const TOO_LARGE = /^413\b|\(413\)|request too large|reduce (your|the) (message|prompt)/i;
/** Pi's own retries see to this, though it too may point to the billing page. */
const PER_MINUTE = /\b(tokens|requests) per min|\b[RT]PM\b/i;
const EXPIRED = /OAuth refresh failed|'\/login |invalid_grant|(token|login|session)\b.{0,20}\b(expired|revoked)/i;
const UNIT_MS = { ms: 1, s: 1e3, m: 6e4, h: 36e5, d: 864e5 };

/** A `Retry-After` beyond this is a usage limit, whatever the error says. */
const LONGEST_RATE_LIMIT_MS = 300_000;

const isRateLimit = (error: string): boolean =>
  /\b429\b|rate.?limit|too many requests|throttling|rate increased too quickly/i.test(error);

/** How long the text says to wait. */
function resetIn(text: string, now: number): number | undefined {
  const [, span] =
    /(?:again|retry|resets?)\s+(?:in|after)\s+\D{0,8}((?:[\d.]+\s*[a-z]+[\s,]*(?:and )?)+)/i.exec(text) ?? [];
  const parts = [...(span ?? "").toLowerCase().matchAll(/([\d.]+)\s*(ms|[smhd])/g)];
  const [, seconds] = /resets_in_seconds\D{1,4}(\d+)/.exec(text) ?? [];
  const [, epoch] = /resets?_at\D{1,4}(\d{10})\b/.exec(text) ?? [];
  const [, day, time] = /(\d{4}-\d\d-\d\d)(?:T| at | )(\d\d:\d\d(?::\d\d)?)(?:\.\d+)? ?(?:Z|UTC)/.exec(text) ?? [];
  return [
    parts.reduce((sum, [, amount, unit]) => sum + Number(amount) * UNIT_MS[unit as keyof typeof UNIT_MS], 0),
    Number(seconds) * 1000,
    Number(epoch) * 1000 - now,
    Date.parse(`${day}T${time}Z`) - now,
  ].find((ms) => ms > 0);
}

/** `isLogin` means that the provider is used through a login. A key that is refused is a plain error. */
export function refusalIn(text: string, isLogin: boolean, retryAfterMs = 0): Report | undefined {
  if (TOO_LARGE.test(text)) return undefined;
  if ((QUOTA.test(text) && !PER_MINUTE.test(text)) || retryAfterMs > LONGEST_RATE_LIMIT_MS) {
    return { type: "refused", why: "quota", text, ms: retryAfterMs || resetIn(text, Date.now()) };
  }
  const hasExpired = EXPIRED.test(text) || (isLogin && /^401\b|\(401\)|unauthorized/i.test(text));
  return hasExpired ? { type: "refused", why: "login", text } : undefined;
}

export const sessionPart: SessionPart = ({ settings }) => ({
  readError(text, { isLogin, retryAfterMs }) {
    const refusal = refusalIn(text, isLogin, retryAfterMs);
    if (refusal || !isRateLimit(text)) return refusal;
    const { baseDelayMs } = SettingsManager.inMemory(settings).getRetrySettings();
    return { type: "retry", ms: Math.max(retryAfterMs, baseDelayMs), limited: true };
  },
});
