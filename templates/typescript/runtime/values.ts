import { type Decimal, ExactNumber } from "./decimal.js";

// @helper JsonValue
/** Any JSON value. An integer beyond 2^53 is a bigint, and any other number that a double would change is a Decimal. */
export type JsonValue = null | boolean | number | bigint | JsonDecimal | string | JsonValue[] | { [key: string]: JsonValue };

// @helper JsonDecimal
/**
 * A Decimal within a JsonValue. Code that looks a key up in whatever is an object finds nothing in it.
 * Test for one with `instanceof Decimal`, and make one with `toJsonValue()`.
 */
export type JsonDecimal = Decimal & { [key: string]: JsonValue };

// @helper NonObject
/** What else a schema admits when it has `properties` and no `type`. */
export type NonObject = boolean | number | bigint | JsonDecimal | string | JsonValue[];

// @helper NonArray
/** What else a schema admits when it has `items` and no `type`. */
export type NonArray = boolean | number | bigint | JsonDecimal | string | { [key: string]: JsonValue };

// @helper Violation
/** One reason why a document was refused. */
export interface Violation {
  /** The JSON Pointer of the value that the keyword judged. */
  readonly path: string;
  readonly keyword: string;
  readonly message: string;
  /** For the keyword x-invariants: the invariant's id. */
  readonly id?: string;
  /** For oneOf and anyOf: the errors of the branch that the value was meant for. */
  readonly causes?: readonly Violation[];
}

// @helper compareText
/** Orders by code point, where `<` orders by UTF-16 unit. */
export function compareText(a: string, b: string): number {
  let at = 0;
  while (at < a.length && a.charCodeAt(at) === b.charCodeAt(at)) at++;
  return (a.codePointAt(at) ?? -1) - (b.codePointAt(at) ?? -1);
}

// @helper compareViolations
function compareViolations(a: Violation, b: Violation): number {
  return (
    compareText(a.path, b.path) ||
    compareText(a.keyword, b.keyword) ||
    compareText(a.message, b.message) ||
    compareText(a.id ?? "", b.id ?? "")
  );
}

// @helper sorted
export function sorted(errors: readonly Violation[]): Violation[] {
  const all = [...errors].sort(compareViolations);
  return all.filter((e, i) => i === 0 || compareViolations(e, all[i - 1] ?? e) !== 0);
}

// @helper listed
function listed(errors: readonly Violation[]): string {
  const parts = errors.slice(0, 10).map(({ path, keyword, message, causes }) => {
    const place = clipped(path, 1000) || "(document)";
    if (!causes || causes[0]?.message === message) return `${place}: ${message} [${keyword}]`;
    return `${place}: ${message.split(";")[0]} [${keyword}] (${listed(causes)})`;
  });
  return parts.join("; ") + (errors.length > 10 ? `; and ${errors.length - 10} more` : "");
}

// @helper clipped
/** Cuts text from a document short, so that no message grows with the document. */
export function clipped(text: string, most: number): string {
  if (text.length <= most) return text;
  const start = Array.from(text.slice(0, 2 * most)).slice(0, most).join("");
  return start.length < text.length ? `${start}...` : text;
}

// @helper ValidationError
/** A refusal. `errors` holds the violations, sorted by path and keyword. */
export class ValidationError extends Error {
  override readonly name = "ValidationError";
  readonly errors: readonly Violation[];
  /** Whether the document has more errors than were gathered. */
  readonly truncated: boolean;

  constructor(errors: readonly Violation[], truncated = false) {
    const kept = sorted(errors);
    super(listed(kept) + (truncated ? " (truncated)" : ""));
    this.errors = kept;
    this.truncated = truncated;
  }
}

// @helper refusal
export function refusal(keyword: string, message: string, path = ""): ValidationError {
  return new ValidationError([{ path, keyword, message }]);
}

// @helper pointer
export function pointer(path: string, step: string | number): string {
  const isPlain = typeof step === "number" || !(step.includes("~") || step.includes("/"));
  return `${path}/${isPlain ? step : step.replaceAll("~", "~0").replaceAll("/", "~1")}`;
}

// @helper rootCauses
/** The errors, with each one that has causes replaced by those. */
export function rootCauses(errors: readonly Violation[]): Violation[] {
  return errors.flatMap((error) => (error.causes ? rootCauses(error.causes) : [error]));
}

// @helper Holder
/** An array or an object, seen by the steps that lead into it. */
export type Holder = { [step: string | number]: unknown };

// @helper isObject
export function isObject(v: unknown): v is { [key: string]: unknown } {
  return typeof v === "object" && v !== null && !Array.isArray(v) && !(v instanceof ExactNumber);
}

// @helper define
/** Plain assignment would take `__proto__` for the prototype. */
export function define(holder: object, key: string, value: unknown): void {
  Object.defineProperty(holder, key, { value, writable: true, enumerable: true, configurable: true });
}
