import { type Decimal, jsonLiteral, kindOf } from "./decimal.js";
import { MAX_DEPTH } from "./doubts.js";
import type { Findings } from "./findings.js";
import { doubleText } from "./numbers.js";
import { hasLoneEscape, isWellFormed } from "./text.js";
import { type Holder, pointer, refusal } from "./values.js";
import type { Withhold } from "./withholding.js";

// @helper Holdings
/** What a model holds that the parser or the writer has to allow for. */
export interface Holdings {
  /** Decimals, which keep the text of their literals. */
  readonly decimals?: boolean;
  readonly dates?: boolean;
  /** Bytes, which this function writes. */
  readonly bytes?: (bytes: Uint8Array) => string;
  /** The writeOnly members of a response, which this function leaves out. */
  readonly withhold?: Withhold;
}

// @helper write
/**
 * JSON text, or a ValidationError if the value holds what JSON cannot. With `faults`, each such thing
 * is added to them, and a stand-in is written for it.
 */
export function write(value: unknown, holdings: Holdings, faults?: Findings): string {
  const text = isPlain(value, 0, holdings.dates === true) ? JSON.stringify(value) : undefined;
  return text === undefined || (text.includes("\\ud") && hasLoneEscape(text)) ? writeSlowly(value, [], holdings, faults) : text;
}

// @helper isPlain
/** Whether JSON.stringify writes the value as we would. */
function isPlain(value: unknown, depth: number, dates: boolean): boolean {
  if (typeof value === "string" || typeof value === "boolean" || value === null) return true;
  if (typeof value === "number") return value === 0 ? 1 / value > 0 : Math.abs(value) < 2 ** 53;
  if (typeof value !== "object" || depth > MAX_DEPTH) return false;
  if (Array.isArray(value)) {
    for (let i = 0; i < value.length; i++) if (!isPlain(value[i], depth + 1, dates)) return false;
    return true;
  }
  if (value.constructor !== Object) return dates && value instanceof Date && !Number.isNaN(value.getTime());
  for (const key in value) {
    const member = (value as Holder)[key];
    if (typeof member !== "string" && !isPlain(member, depth + 1, dates)) return false;
  }
  return true;
}

// @helper unwritable
/** Throws, or notes the fault and gives a number that no other fault has, so that no two stand-ins are equal. */
function unwritable(steps: (string | number)[], faults: Findings | undefined, keyword: string, message: string): number {
  const path = steps.reduce(pointer, "");
  if (!faults) throw refusal(keyword, message, path);
  if (faults.add(path, { path: "", keyword, message })) throw faults.refusal();
  return faults.found.length;
}

// @helper writeString
function writeString(text: string, steps: (string | number)[], faults: Findings | undefined): string {
  if (/^[ !#-[\]-\ud7ff]*$/.test(text)) return `"${text}"`;
  if (isWellFormed(text)) return JSON.stringify(text);
  return `"\\b${unwritable(steps, faults, "syntax", "holds half a surrogate pair")}"`;
}

// @helper writeSlowly
function writeSlowly(value: unknown, steps: (string | number)[], holdings: Holdings, faults: Findings | undefined): string {
  if (typeof value === "string") return writeString(value, steps, faults);
  if (typeof value === "number") {
    if (Number.isFinite(value)) return doubleText(value);
    return `${unwritable(steps, faults, "syntax", "must be a finite number")}e-99`;
  }
  if (typeof value === "bigint" || typeof value === "boolean" || value === null) return String(value);
  if (steps.length > 1000) throw refusal("limit", "is nested too deeply, or holds itself");
  let text = "";
  if (Array.isArray(value)) {
    for (let i = 0; i < value.length; i++) {
      steps.push(i);
      text += (i > 0 ? "," : "") + writeSlowly(value[i], steps, holdings, faults);
      steps.pop();
    }
    return `[${text}]`;
  }
  const kind = value?.constructor === Object && !(Symbol.toStringTag in (value as object)) ? "Object" : kindOf(value);
  if (kind === "Object") {
    for (const key of Object.keys(value as object)) {
      const member = (value as Holder)[key];
      if (member === undefined) continue;
      text += `${text ? "," : ""}${writeString(key, steps, faults)}:`;
      steps.push(key);
      text += writeSlowly(member, steps, holdings, faults);
      steps.pop();
    }
    return `{${text}}`;
  }
  if (kind === "samewise.Decimal") return jsonLiteral((value as Decimal).literal);
  if (kind === "samewise.DecimalText") return `"${String(value)}"`;
  if (kind === "Uint8Array" && holdings.bytes) return `"${holdings.bytes(value as Uint8Array)}"`;
  const isDate = kind === "Date" && holdings.dates;
  if (isDate && !Number.isNaN((value as Date).getTime())) return JSON.stringify(value);
  return `"\\b${unwritable(steps, faults, "type", isDate ? "must be a valid date" : `must be a JSON value, not ${kind}`)}"`;
}
