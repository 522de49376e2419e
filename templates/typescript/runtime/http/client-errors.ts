import type { ValidationError, Violation } from "../values.js";
import type { Members } from "./judging.js";
import type { Pair } from "./platform.js";

// @helper RawResponse
/** A response as it came. */
export interface RawResponse {
  readonly status: number;
  /** Their names are in lower case. */
  readonly headers: readonly Pair[];
  /** A stream's are not kept, and a body that is past the limit is cut short. */
  readonly bytes: Uint8Array;
}

// @helper hideIn
/** Sets members that are not enumerable, so that a log of the error does not show them. */
function hideIn(error: Error, members: Members): void {
  for (const [key, value] of Object.entries(members)) Object.defineProperty(error, key, { value });
}

// @helper HttpFailure
/** A failure that the operation declares. The operation's own type guard gives the types of `status`, `header` and `body`. */
export class HttpFailure extends Error {
  override readonly name = "HttpFailure";
  /** Such as `GET /pets/{id}`. */
  declare readonly operation: string;
  declare readonly status: number;
  declare readonly body: unknown;
  declare readonly raw: RawResponse;

  constructor(operation: string, raw: RawResponse, reply: Members) {
    super(`${operation} failed with the status ${raw.status}`);
    this.operation = operation;
    this.status = raw.status;
    hideIn(this, { ...reply, raw });
  }
}

// @helper UnexpectedResponseError
/** A response whose status is not declared, or that breaks the contract. */
export class UnexpectedResponseError extends Error {
  override readonly name = "UnexpectedResponseError";
  declare readonly operation: string;
  declare readonly status: number;
  /** Their paths start with `/status`, `/header` or `/body`, but for that of a missing body, which is empty. */
  declare readonly errors: readonly Violation[];
  declare readonly raw: RawResponse;

  constructor(operation: string, raw: RawResponse, refused: ValidationError) {
    super(`${operation} got an unexpected response with the status ${raw.status}: ${refused.message}`);
    this.operation = operation;
    this.status = raw.status;
    this.errors = refused.errors;
    hideIn(this, { raw });
  }
}

// @helper withoutUrlSecrets
/** A transport's error and its causes as one error, without the query and the password of any URL that they quote. */
export function withoutUrlSecrets(error: unknown): Error {
  const messages: string[] = [];
  for (let link = error; link && messages.length < 5; link = (link as Error).cause) messages.push(String(link));
  return new TypeError(messages.join(": ").replace(/\?\S+|[^\s/]+@/g, ""));
}
