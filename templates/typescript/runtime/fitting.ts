import { Decimal, DecimalText } from "./decimal.js";
import { Findings } from "./findings.js";
import { exactly, isHeldAsDouble, mayBeRoundedDecimal, nearestDouble, type Numeric, wholePart } from "./numbers.js";
import { noteSpelling, type Spellings } from "./survey.js";
import { parse } from "./text.js";
import { define, type Holder, pointer, type Violation } from "./values.js";

// @helper Fitting
/**
 * A checked value is already its model, but for wide numbers, decimals, natives, invariants and defaults.
 * Fitting sees to those in place, and runs only where there may be any.
 */
export interface Fitting {
  readonly steps: (string | number)[];
  /** The array or object that the last step was taken in. */
  holder: unknown;
  spellings: Spellings | undefined;
  /** The value that the document was written from, if it did not come as text. */
  readonly source: unknown;
  /** Where a double past 2^53 is in a field that rounds, or in one that has refused it. */
  judged?: Spellings;
  readonly maxErrors: number;
  /** The faults of a number's width, which come before those of invariants. */
  wide?: Findings;
  broken?: Findings;
  readonly defaults: boolean;
  /** Whether there may be wide numbers, or defaults to fill. */
  readonly thorough: boolean;
}

// @helper Fit
export type Fit = (v: unknown, f: Fitting) => unknown;

// @helper flaw
export function flaw(f: Fitting, fault: Omit<Violation, "path">): void {
  const findings = (f[fault.keyword === "range" ? "wide" : "broken"] ??= new Findings(f.maxErrors));
  if (!findings.truncated) findings.add(f.steps.reduce(pointer, ""), { path: "", ...fault });
}

// @helper fitNumber
export function fitNumber(v: unknown, f: Fitting): unknown {
  if (!isHeldAsDouble(v as Numeric)) {
    flaw(f, { keyword: "range", message: "has more digits than a double holds; give its schema format decimal to keep them" });
  }
  return nearestDouble(v as Numeric);
}

// @helper noteJudged
function noteJudged(v: unknown, f: Fitting): void {
  if (f.source === undefined || Math.abs(nearestDouble(v as Numeric)) < 2 ** 53) return;
  noteSpelling((f.judged ??= new Map()), f.holder, f.steps.at(-1), String(v));
}

// @helper fitRounded
export function fitRounded(v: unknown, f: Fitting): unknown {
  noteJudged(v, f);
  return nearestDouble(v as Numeric);
}

// @helper MAYBE_ROUNDED
export const MAYBE_ROUNDED: Omit<Violation, "path"> = {
  keyword: "range",
  message: "has so many digits that it may have been rounded; decode the text, or pass a bigint or a Decimal",
};

// @helper refuseRounded
/** Refuses a doubtful number if it came as a JavaScript number, and says whether it did. */
function refuseRounded(v: unknown, f: Fitting, isDoubtful: (v: number) => boolean): boolean {
  if (f.source === undefined || typeof v !== "number" || !isDoubtful(v)) return false;
  const given = f.steps.reduce<unknown>((holder, step) => (holder as Holder | undefined)?.[step], f.source);
  if (typeof given !== "number") return false;
  flaw(f, MAYBE_ROUNDED);
  return true;
}

// @helper fitDecimal
export function fitDecimal(v: unknown, f: Fitting): unknown {
  refuseRounded(v, f, mayBeRoundedDecimal);
  const literal = f.spellings?.get(f.holder)?.get(f.steps.at(-1));
  return literal === undefined ? exactly(v as Numeric) : new Decimal(literal);
}

// @helper fitDecimalText
export function fitDecimalText(v: unknown, _: Fitting): unknown {
  return new DecimalText(v as string);
}

// @helper bigintOf
/** A large double stands for its shortest spelling, which is not what BigInt makes of it. */
function bigintOf(v: unknown): bigint {
  return typeof v === "bigint" ? v : Number.isSafeInteger(v) ? BigInt(v as number) : wholePart(exactly(v as Numeric));
}

// @helper fitInt
export function fitInt(v: unknown, f: Fitting): unknown {
  if (!Number.isSafeInteger(v)) {
    noteJudged(v, f);
    flaw(f, { keyword: "range", message: "is beyond 2^53-1; give its schema format int64 to hold it" });
  }
  return v === 0 ? 0 : v; // An integer has no -0.
}

// @helper isUnsafe
function isUnsafe(v: number): boolean {
  return !Number.isSafeInteger(v);
}

// @helper fitInt64
export function fitInt64(v: unknown, f: Fitting): unknown {
  const exact = bigintOf(v);
  if (!refuseRounded(v, f, isUnsafe) && BigInt.asIntN(64, exact) !== exact) {
    flaw(f, { keyword: "range", message: "does not fit int64; use format uint64, or send a string" });
  }
  return exact;
}

// @helper fitUint64
export function fitUint64(v: unknown, f: Fitting): unknown {
  const exact = bigintOf(v);
  if (!refuseRounded(v, f, isUnsafe) && BigInt.asUintN(64, exact) !== exact) {
    flaw(f, { keyword: "range", message: "does not fit uint64; use format int64, or send a string" });
  }
  return exact;
}

// @helper member
export function member(v: unknown, f: Fitting, step: string | number, fit: Fit): void {
  const holder = v as Holder;
  if (!Object.hasOwn(holder, step)) return;
  f.steps.push(step);
  f.holder = holder;
  const value = holder[step];
  const model = fit(value, f);
  if (!Object.is(model, value)) holder[step] = model;
  f.steps.pop();
}

// @helper rareMember
/** As `member`, for one that only a wide number or a default can change. */
export function rareMember(v: unknown, f: Fitting, step: string | number, fit: Fit): void {
  if (f.thorough) member(v, f, step, fit);
}

// @helper eachMember
export function eachMember(v: unknown, f: Fitting, fit: Fit, ...except: string[]): unknown {
  for (const key of Object.keys(v as object)) if (!except.includes(key)) member(v, f, key, fit);
  return v;
}

// @helper eachItem
export function eachItem(v: unknown, f: Fitting, fit: Fit, from = 0): unknown {
  for (let i = from; i < (v as unknown[]).length; i++) member(v, f, i, fit);
  return v;
}

// @helper fill
export function fill(v: unknown, f: Fitting, key: string, json: string): void {
  if (Object.hasOwn(v as object, key)) return;
  const { value, spellings } = parse(json, Infinity, true);
  define(v as object, key, value);
  if (!spellings) return;
  f.spellings ??= new Map();
  for (const [holder, literals] of spellings) {
    for (const [step, literal] of literals) noteSpelling(f.spellings, holder ?? v, step ?? key, literal);
  }
}
