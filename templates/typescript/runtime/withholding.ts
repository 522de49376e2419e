import { base64Of } from "./bytes.js";
import { MAX_ERRORS } from "./findings.js";
import type { Fit } from "./fitting.js";
import { type Check, forget } from "./report.js";
import { parse } from "./text.js";
import { define, type Holder, isObject } from "./values.js";
import { write } from "./writer.js";

// @helper Withhold
/**
 * Gives a response's model without its writeOnly members, which a request's object would bring along.
 * The model need not be valid, and is never changed: whatever differs is a copy.
 */
export type Withhold = (v: unknown) => unknown;

// @helper dropMembers
/** For a parsed object, which is ours to change. */
export function dropMembers(v: unknown, ...keys: string[]): void {
  for (const key of keys) delete (v as Holder)[key];
}

// @helper withoutMembers
export function withoutMembers(v: unknown, ...keys: string[]): unknown {
  if (!isObject(v) || !keys.some((key) => Object.hasOwn(v, key))) return v;
  return Object.fromEntries(Object.entries(v).filter(([key]) => !keys.includes(key)));
}

// @helper withholdInEach
function withholdInEach(v: object, steps: (string | number)[], withhold: (inner: unknown, step: string | number) => unknown): unknown {
  let copy: object | undefined;
  for (const step of steps) {
    const inner = (v as Holder)[step];
    const kept = withhold(inner, step);
    if (!Object.is(kept, inner)) define((copy ??= Array.isArray(v) ? [...v] : { ...v }), String(step), kept);
  }
  return copy ?? v;
}

// @helper withholdAt
export function withholdAt(v: unknown, step: string | number, withhold: Withhold): unknown {
  return typeof v === "object" && v !== null && Object.hasOwn(v, step) ? withholdInEach(v, [step], withhold) : v;
}

// @helper withholdInMembers
export function withholdInMembers(v: unknown, withhold: Withhold, ...except: string[]): unknown {
  return isObject(v) ? withholdInEach(v, Object.keys(v).filter((key) => !except.includes(key)), withhold) : v;
}

// @helper withholdInItems
export function withholdInItems(v: unknown, withhold: Withhold, from = 0): unknown {
  return Array.isArray(v) ? withholdInEach(v, [...v.keys()].slice(from), withhold) : v;
}

// @helper withholdAsAny
/** For a value that fits no branch of its union. It may have been meant for any of them. */
export function withholdAsAny(v: unknown, ...branches: Withhold[]): unknown {
  return branches.reduce((kept, withhold) => withhold(kept), v);
}

// @helper withholdAsRead
/** For a union with no tag to go by. Reading the value's JSON finds its branch, and so what to keep. */
export function withholdAsRead(v: unknown, check: Check, fit: Fit, ...branches: Withhold[]): unknown {
  const least = withholdAsAny(v, ...branches);
  if (Object.is(least, v)) return v;
  const { value } = parse(write(v, { dates: true, bytes: base64Of }), Infinity);
  try {
    if (!check(value)) return least;
    const fitting = { steps: [], holder: undefined, spellings: undefined, source: undefined, maxErrors: MAX_ERRORS, defaults: false, thorough: true };
    return keptAsIn(v, fit(value, fitting));
  } finally {
    forget();
  }
}

// @helper keptAsIn
/** The value with only those members, at any depth, that the model has. */
function keptAsIn(v: unknown, model: unknown): unknown {
  if (Array.isArray(model)) return (v as unknown[]).map((item, i) => keptAsIn(item, model[i]));
  if (!isObject(model) || Object.getPrototypeOf(model) !== Object.prototype) return v;
  return Object.fromEntries(Object.keys(model).map((key) => [key, keptAsIn((v as Holder)[key], model[key])]));
}
