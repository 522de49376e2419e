import { Decimal, kindOf } from "./decimal.js";
import { Findings } from "./findings.js";
import { type Fitting, flaw, MAYBE_ROUNDED } from "./fitting.js";
import { exactly, mayBeRoundedDecimal, mayBeRoundedId } from "./numbers.js";
import { type Check, forget, Report } from "./report.js";
import { type Holder, isObject, type ValidationError, type Violation } from "./values.js";

// @helper refusalOfStandIns
/**
 * Refuses a value that holds what JSON cannot. Its text has a stand-in for each such thing, so that the
 * rest can be checked. The refusal has those errors too, less any about a stand-in.
 */
export function refusalOfStandIns(unwritable: Findings, check: Check, parsed: unknown): ValidationError {
  const checked = new Findings(unwritable.maxErrors, unwritable.listsMembers);
  try {
    check(parsed, new Report(checked));
  } finally {
    forget();
  }
  const paths = new Set(unwritable.found.map((fault) => fault.path));
  const real = (faults: readonly Violation[]): Violation[] =>
    faults.flatMap((fault) => {
      const causes = fault.causes && real(fault.causes);
      return paths.has(fault.path) || causes?.length === 0 ? [] : { ...fault, ...(causes && { causes }) };
    });
  for (const fault of real(checked.found)) unwritable.add("", fault);
  unwritable.truncated ||= checked.truncated;
  return unwritable.refusal();
}

// @helper refuseRoundedIds
/** Refuses each double of a model that a parser may have made from a 64-bit id. */
export function refuseRoundedIds(model: unknown, given: unknown, f: Fitting, holder?: unknown): void {
  if (typeof model === "number") {
    const isJudged = f.judged?.get(holder)?.has(f.steps.at(-1));
    if (typeof given === "number" && mayBeRoundedId(given) && !isJudged) flaw(f, MAYBE_ROUNDED);
  } else if (Array.isArray(model) || kindOf(model) === "Object") {
    for (const [step, inner] of Array.isArray(model) ? model.entries() : Object.entries(model as object)) {
      f.steps.push(step);
      refuseRoundedIds(inner, (given as Holder)[step], f, model);
      f.steps.pop();
    }
  }
}

// @helper withTrustedNumbers
/** Puts a Decimal in place of each number that `fromValue` would not trust. */
export function withTrustedNumbers(v: unknown, model: unknown): unknown {
  if (typeof v === "number") {
    if (model instanceof Decimal) return mayBeRoundedDecimal(v) ? model : v;
    return mayBeRoundedId(v) ? exactly(v) : v;
  }
  if (!isObject(v) && !Array.isArray(v)) return v;
  for (const [key, inner] of Object.entries(v)) (v as Holder)[key] = withTrustedNumbers(inner, (model as Holder)[key]);
  return v;
}

// @helper sameTypes
export function sameTypes(a: unknown, b: unknown): boolean {
  if (typeof a !== "object" || a === null) return typeof a === typeof b;
  if (!Array.isArray(a) && Object.getPrototypeOf(a) !== Object.prototype) return kindOf(a) === kindOf(b);
  return Object.entries(a).every(([key, inner]) => sameTypes(inner, (b as Holder)[key]));
}
