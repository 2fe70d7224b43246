// A workflow's answer is its return value: text as it is, and anything else as JSON.

export function valueIn(answer: string): unknown {
  try {
    return JSON.parse(answer);
  } catch {
    return answer;
  }
}

/** Text that would be read back as something else, such as "42", is quoted. */
export const answerOf = (value: unknown): string =>
  typeof value === "string" && value.trim() && valueIn(value) === value
    ? value
    : JSON.stringify(value ?? null, null, 2);
