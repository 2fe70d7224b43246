// Limits as a person types them.

type Unit = "cost" | "tokens" | "turns" | "minutes";

/** Reads `50`, `$50`, `20m tokens`, `500k tokens`, `20 turns` or `10 minutes`. */
export function readAmount(typed: string): [Unit, number] | undefined {
  const text = typed.trim().toLowerCase();
  const [, cost] = /^\$?(\d*\.?\d+)$/.exec(text) ?? [];
  const [, tokens, scale] = /^(\d*\.?\d+)\s*([km]?)\s*tokens?$/.exec(text) ?? [];
  const [, turns] = /^(\d+)\s*turns?$/.exec(text) ?? [];
  const [, minutes] = /^(\d*\.?\d+)\s*minutes?$/.exec(text) ?? [];
  const readings: [Unit, number][] = [
    ["cost", Number(cost)],
    ["tokens", Math.round(Number(tokens) * (scale === "m" ? 1e6 : scale === "k" ? 1e3 : 1))],
    ["turns", Number(turns)],
    ["minutes", Number(minutes)],
  ];
  return readings.find(([, amount]) => Number.isFinite(amount));
}
