import { kindOf } from "../decimal.js";
import { decodeBy, type Judge } from "../decoding.js";
import { MAX_ERRORS } from "../findings.js";
import { refusal, ValidationError, type Violation } from "../values.js";
import { write } from "../writer.js";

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
