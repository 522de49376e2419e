import { kindOf } from "../decimal.js";
import { Findings, MAX_ERRORS } from "../findings.js";
import type { Fit, Fitting } from "../fitting.js";
import { type Check, forget, Report } from "../report.js";
import { parse } from "../text.js";
import { refusal, ValidationError, type Violation } from "../values.js";
import { type Holdings, write } from "../writer.js";

// @helper Judge
/** The parts of a codec that HTTP needs. They are apart from it so that a bundler can drop the rest. */
export type Judge = readonly [check: Check, fit?: Fit, always?: boolean, holdings?: Holdings];

// @helper decodeBy
/** As a codec's `decode`. The size of the text has been limited already. */
export function decodeBy([check, fit, always, holdings]: Judge, text: string | Uint8Array, defaults = false): unknown {
  function pass(fills: boolean): unknown {
    const { value, wide, spellings } = parse(text, Infinity, holdings?.decimals);
    if (!fills && !check(value)) {
      const findings = new Findings(MAX_ERRORS);
      check(value, new Report(findings));
      throw findings.refusal();
    }
    if (!fit || !(wide || always || fills)) return value;
    const fitting: Fitting = { steps: [], holder: undefined, spellings, source: undefined, maxErrors: MAX_ERRORS, defaults: fills };
    const model = fit(value, fitting);
    const flaws = fitting.wide ?? fitting.broken;
    if (flaws && !fills) throw flaws.refusal();
    return model;
  }
  try {
    const model = pass(false);
    return defaults && fit ? pass(true) : model;
  } finally {
    forget();
  }
}

// @helper checkedBy
/** A valid copy of a model, without the members that its type withholds. */
export function checkedBy(judge: Judge, model: unknown): unknown {
  const holdings = judge[3] ?? {};
  return decodeBy(judge, write(holdings.withhold ? holdings.withhold(model) : model, holdings));
}

// @helper jsonOf
/** The JSON text of any part of a decoded model, whose bytes know their own base64. */
export function jsonOf(value: unknown): string {
  return write(value, { dates: true, bytes: (bytes) => JSON.stringify(bytes).slice(1, -1) });
}

// @helper Members
export type Members = { [key: string]: unknown };

// @helper hasMembers
/** Whether a part of a model is an object in JSON, as a date or a decimal is not. */
export function hasMembers(value: unknown): value is Members {
  return kindOf(value) === "Object";
}

// @helper memberOf
export function memberOf(holder: unknown, key: string): unknown {
  return hasMembers(holder) && Object.hasOwn(holder, key) ? holder[key] : undefined;
}

// @helper refuse
export function refuse(keyword: string, message: string): never {
  throw refusal(keyword, message);
}

// @helper movedUnder
function movedUnder(path: string, fault: Violation): Violation {
  return { ...fault, path: path + fault.path, ...(fault.causes && { causes: fault.causes.map((cause) => movedUnder(path, cause)) }) };
}

// @helper Faults
/** Gathers the errors of steps that do not depend on each other. */
export class Faults {
  readonly #found: Violation[] = [];
  #truncated = false;

  /** Runs a step whose errors start at `path`. It gives nothing if the step is refused. */
  attempt<T>(path: string, step: () => T): T | undefined {
    try {
      return this.#found.length > MAX_ERRORS ? undefined : step();
    } catch (error) {
      if (!(error instanceof ValidationError)) throw error;
      this.#found.push(...error.errors.map((fault) => movedUnder(path, fault)));
      this.#truncated ||= error.truncated;
      return undefined;
    }
  }

  /** Throws a ValidationError if any step was refused. */
  settle(): void {
    const found = this.#found;
    if (found.length > 0) throw new ValidationError(found.slice(0, MAX_ERRORS), this.#truncated || found.length > MAX_ERRORS);
  }
}

// @helper under
/** Runs a step whose errors start at `path`. */
export function under<T>(path: string, step: () => T): T {
  const faults = new Faults();
  const result = faults.attempt(path, step);
  faults.settle();
  return result as T;
}
