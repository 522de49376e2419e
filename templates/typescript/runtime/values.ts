/** Any JSON value. An integer beyond 2^53 is a bigint, so that it stays exact. */
export type JsonValue = null | boolean | number | bigint | string | JsonValue[] | { [key: string]: JsonValue };

/** What else a schema admits when it has `properties` and no `type`. */
export type NonObject = boolean | number | bigint | string | JsonValue[];

/** What else a schema admits when it has `items` and no `type`. */
export type NonArray = boolean | number | bigint | string | { [key: string]: JsonValue };

/** One reason why a document was refused. */
export interface Violation {
  /** The JSON Pointer of the value that the keyword judged. */
  readonly path: string;
  readonly keyword: string;
  readonly message: string;
  /** For the keyword x-invariants: the invariant's id. */
  readonly id?: string;
}

/** Orders by code point, where `<` orders by UTF-16 unit. */
export function compareText(a: string, b: string): number {
  let at = 0;
  while (at < a.length && a.charCodeAt(at) === b.charCodeAt(at)) at++;
  return (a.codePointAt(at) ?? -1) - (b.codePointAt(at) ?? -1);
}

export function compareViolations(a: Violation, b: Violation): number {
  return (
    compareText(a.path, b.path) ||
    compareText(a.keyword, b.keyword) ||
    compareText(a.message, b.message) ||
    compareText(a.id ?? "", b.id ?? "")
  );
}

/** A refusal. `errors` holds every violation, sorted by path and keyword. */
export class ValidationError extends Error {
  override readonly name = "ValidationError";
  readonly errors: readonly Violation[];

  constructor(errors: readonly Violation[]) {
    const sorted = [...errors].sort(compareViolations);
    const kept = sorted.filter((e, i) => i === 0 || compareViolations(e, sorted[i - 1] ?? e) !== 0);
    const lines = kept.slice(0, 10).map((e) => `${e.path || "(document)"}: ${e.message} [${e.keyword}]`);
    super(lines.join("; ") + (kept.length > 10 ? `; and ${kept.length - 10} more` : ""));
    this.errors = kept;
  }
}

export function refusal(keyword: string, message: string): ValidationError {
  return new ValidationError([{ path: "", keyword, message }]);
}

export function isObject(v: unknown): v is { [key: string]: unknown } {
  return typeof v === "object" && v !== null && !Array.isArray(v);
}

/** Plain assignment would take `__proto__` for the prototype. */
export function define(holder: object, key: string, value: unknown): void {
  Object.defineProperty(holder, key, { value, writable: true, enumerable: true, configurable: true });
}
