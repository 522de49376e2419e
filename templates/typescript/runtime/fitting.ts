import { Findings } from "./findings.js";
import { parse } from "./text.js";
import { define, pointer, type Violation } from "./values.js";

// @helper Fitting
/**
 * A checked value is already its model, but for wide numbers, invariants and defaults.
 * Fitting sees to those in place, and runs only where there may be any.
 */
export interface Fitting {
  readonly steps: (string | number)[];
  readonly maxErrors: number;
  /** The faults of integer width, which come before those of invariants. */
  wide?: Findings;
  broken?: Findings;
  readonly defaults: boolean;
}

// @helper Fit
export type Fit = (v: unknown, f: Fitting) => unknown;

// @helper flaw
export function flaw(f: Fitting, fault: Omit<Violation, "path">): void {
  const findings = (f[fault.keyword === "range" ? "wide" : "broken"] ??= new Findings(f.maxErrors));
  if (!findings.truncated) findings.add(f.steps.reduce(pointer, ""), { path: "", ...fault });
}

// @helper fitNumber
export function fitNumber(v: unknown, _: Fitting): unknown {
  return Number(v);
}

// @helper fitInt
export function fitInt(v: unknown, f: Fitting): unknown {
  if (!Number.isSafeInteger(v)) {
    flaw(f, { keyword: "range", message: "is beyond 2^53-1; give its schema format int64 to hold it" });
  }
  return v;
}

// @helper fitInt64
export function fitInt64(v: unknown, f: Fitting): unknown {
  const exact = BigInt(v as number | bigint);
  if (BigInt.asIntN(64, exact) !== exact) {
    flaw(f, { keyword: "range", message: "does not fit int64; use format uint64, or send a string" });
  }
  return exact;
}

// @helper fitUint64
export function fitUint64(v: unknown, f: Fitting): unknown {
  const exact = BigInt(v as number | bigint);
  if (BigInt.asUintN(64, exact) !== exact) {
    flaw(f, { keyword: "range", message: "does not fit uint64; use format int64, or send a string" });
  }
  return exact;
}

// @helper member
export function member(v: unknown, f: Fitting, step: string | number, fit: Fit): void {
  const holder = v as { [step: string | number]: unknown };
  if (!Object.hasOwn(holder, step)) return;
  f.steps.push(step);
  holder[step] = fit(holder[step], f);
  f.steps.pop();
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
export function fill(v: unknown, key: string, json: string): void {
  if (!Object.hasOwn(v as object, key)) define(v as object, key, parse(json, Infinity).value);
}
