import type { Codec } from "./codec.js";
import { type Fitting, flaw } from "./fitting.js";
import { clipped, compareText } from "./values.js";

// @helper EvaluationError
/** A rule has no value for this input. That is never a verdict. */
export class EvaluationError extends Error {
  override readonly name = "EvaluationError";
  readonly code: "absent" | "null" | "index" | "division" | "overflow" | "parse" | "output";

  constructor(code: EvaluationError["code"], detail?: string) {
    super(detail === undefined ? code : `${code}: ${detail}`);
    this.code = code;
  }
}

// @helper evaluate
function evaluate<T>(rule: () => T): T | EvaluationError {
  try {
    return rule();
  } catch (error) {
    if (error instanceof EvaluationError) return error;
    throw error;
  }
}

// @helper hold
export function hold<T>(v: unknown, f: Fitting, rule: (self: T) => boolean, id: string, message: string): void {
  const outcome = f.defaults || evaluate(() => rule(v as T));
  if (outcome === true) return;
  const why = outcome ? ` (could not evaluate: ${clipped(outcome.message, 200)})` : "";
  flaw(f, { keyword: "x-invariants", message: message + why, id });
}

// @helper checkOutput
export function checkOutput<T>(outputs: Codec<T>, output: T): void {
  const [fault] = outputs.validate(output);
  if (fault) throw new EvaluationError("output", `${fault.path} ${fault.message}`.trim());
}

// @helper need
export function need<T>(value: T, key: string): Exclude<T, undefined> {
  if (value === undefined) throw new EvaluationError("absent", key);
  return value as Exclude<T, undefined>;
}

// @helper orElse
/** For a member that may be null, which `??` would take for absent. */
export function orElse<T>(value: T | undefined, fallback: T): T {
  return value === undefined ? fallback : value;
}

// @helper own
/** For a key that every object inherits. */
export function own<T extends object, K extends keyof T>(holder: T, key: K): T[K] | undefined {
  return Object.hasOwn(holder, key) ? holder[key] : undefined;
}

// @helper notNull
export function notNull<T>(value: T | null, code: "null" | "output"): T {
  if (value === null) throw new EvaluationError(code);
  return value;
}

// @helper after
export function after<T>(_: unknown, second: T): T {
  return second;
}

// @helper itemAt
export function itemAt<T>(items: readonly T[], index: bigint | number): T {
  if (index < 0 || index >= items.length) throw new EvaluationError("index");
  return items[Number(index)] as T;
}

// @helper hasKey
export function hasKey(key: string, members: object): boolean {
  return Object.hasOwn(members, key);
}

// @helper lookup
export function lookup<T>(members: { [key: string]: T }, key: string): T {
  return need(Object.hasOwn(members, key) ? members[key] : undefined, "the map has no such key");
}

// @helper isIn
/** `includes` would find a NaN. */
export function isIn(value: unknown, items: readonly unknown[]): boolean {
  return items.indexOf(value) >= 0;
}

// @helper sameList
export function sameList(a: readonly unknown[], b: readonly unknown[]): boolean {
  return a.length === b.length && a.every((item, i) => item === b[i]);
}

// @helper settledBy
/** One item that gives the verdict outweighs any error. */
function settledBy<T>(verdict: boolean, items: readonly T[], test: (item: T) => boolean): boolean {
  let first: EvaluationError | undefined;
  for (const item of items) {
    const outcome = evaluate(() => test(item));
    if (outcome === verdict) return verdict;
    if (outcome instanceof EvaluationError) first ??= outcome;
  }
  if (first) throw first;
  return !verdict;
}

// @helper forAll
export function forAll<T>(items: readonly T[], test: (item: T) => boolean): boolean {
  return settledBy(false, items, test);
}

// @helper exists
export function exists<T>(items: readonly T[], test: (item: T) => boolean): boolean {
  return settledBy(true, items, test);
}

// @helper mapWhere
/** In one pass, so that errors come in CEL's order. */
export function mapWhere<T, U>(items: readonly T[], test: (item: T) => boolean, change: (item: T) => U): U[] {
  return items.flatMap((item) => (test(item) ? [change(item)] : []));
}

// @helper both
export function both(...tests: (() => boolean)[]): boolean {
  return settledBy(false, tests, (test) => test());
}

// @helper either
export function either(...tests: (() => boolean)[]): boolean {
  return settledBy(true, tests, (test) => test());
}

// @helper lazy
export function lazy<T>(compute: () => T): () => T {
  let outcome: [T | EvaluationError] | undefined;
  return () => {
    const [value] = (outcome ??= [evaluate(compute)]);
    if (value instanceof EvaluationError) throw value;
    return value;
  };
}

// @helper checked
export function checked(value: bigint): bigint {
  if (BigInt.asIntN(64, value) !== value) throw new EvaluationError("overflow");
  return value;
}

// @helper quotient
export function quotient(a: bigint, b: bigint): bigint {
  if (b === 0n) throw new EvaluationError("division");
  return checked(a / b);
}

// @helper remainder
export function remainder(a: bigint, b: bigint): bigint {
  return a - b * quotient(a, b);
}

// @helper magnitude
export function magnitude(value: bigint): bigint {
  return checked(value < 0n ? -value : value);
}

// @helper truncate
export function truncate(value: number): bigint {
  if (!(Math.abs(value) < 2 ** 63)) throw new EvaluationError("overflow");
  return BigInt(Math.trunc(value));
}

// @helper least
/** Keeps the earlier of two values that do not compare, as CEL does and Math.min does not. */
export function least<T extends number | bigint>(values: readonly T[]): T {
  return values.reduce((best, value) => (value < best ? value : best), itemAt(values, 0));
}

// @helper greatest
export function greatest<T extends number | bigint>(values: readonly T[]): T {
  return values.reduce((best, value) => (value > best ? value : best), itemAt(values, 0));
}

// @helper firstText
/** The least text, or with `way` -1 the greatest. */
export function firstText(texts: readonly string[], way: 1 | -1): string {
  return texts.reduce((best, text) => (way * compareText(text, best) < 0 ? text : best), itemAt(texts, 0));
}

// @helper sumOfInts
export function sumOfInts(items: readonly bigint[]): bigint {
  return items.reduce((total, item) => checked(total + item), 0n);
}

// @helper sumOfDoubles
export function sumOfDoubles(items: readonly number[]): number {
  return items.reduce((total, item) => total + item, 0);
}

// @helper isSorted
export function isSorted<T extends number | bigint>(items: readonly T[]): boolean {
  return !items.some((item, i) => i > 0 && (items[i - 1] as T) > item);
}

// @helper isSortedText
export function isSortedText(texts: readonly string[]): boolean {
  return texts.every((text, i) => compareText(texts[i - 1] ?? "", text) <= 0);
}

// @helper lowerAscii
export function lowerAscii(text: string): string {
  return text.replace(/[A-Z]+/g, (letters) => letters.toLowerCase());
}

// @helper upperAscii
export function upperAscii(text: string): string {
  return text.replace(/[a-z]+/g, (letters) => letters.toUpperCase());
}

// @helper trim
/** Of Unicode's White_Space, which is not what JavaScript trims. */
export function trim(text: string): string {
  const space = /[\t-\r \x85\xa0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000]/;
  let [start, end] = [0, text.length];
  while (start < end && space.test(text.charAt(start))) start++;
  while (start < end && space.test(text.charAt(end - 1))) end--;
  return text.slice(start, end);
}
