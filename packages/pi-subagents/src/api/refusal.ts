// The one error that a command rejects with, and its codes.
export type RefusalCode =
  | "invalid_argument"
  | "unknown_agent"
  | "unknown_role"
  | "unknown_model"
  | "name_taken"
  | "not_allowed"
  | "limit_reached"
  | "budget_spent"
  | "busy"
  | "conflict"
  | "check_failed"
  | "bad_settings"
  | "read_only"
  | "unavailable"
  | "incompatible_pi"
  | "aborted"
  | "failed";

/** Why a command was not carried out. The message is for a model or a person, and says what would work. */
export class Refusal extends Error {
  readonly code: RefusalCode;
  /** The same for a person, where the message tells a model which call to make. */
  readonly forUser?: string;

  constructor(code: RefusalCode, message: string, options?: ErrorOptions & { forUser?: string }) {
    super(message, options);
    this.code = code;
    this.forUser = options?.forUser;
  }
}

export const TEXT_ONLY = "Agents take text only. Give the image's path instead.";
