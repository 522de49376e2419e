import { decimalKey, exactly, isNumber } from "./numbers.js";
import { parse } from "./text.js";
import { isObject } from "./values.js";

// @helper isArray
export function isArray(v: unknown): v is unknown[] {
  return Array.isArray(v);
}

// @helper tagOf
export function tagOf(v: unknown, key: string): unknown {
  return isObject(v) ? v[key] : undefined;
}

// @helper groupOfEach
/** The index of each key's group. A switch on many strings would compare them one by one. */
export function groupOfEach(groups: string[][]): Map<string, number> {
  return new Map(groups.flatMap((keys, index) => keys.map((key) => [key, index] as const)));
}

// @helper countTrue
export function countTrue(...verdicts: boolean[]): number {
  let count = 0;
  for (const verdict of verdicts) if (verdict) count++;
  return count;
}

// @helper codePoints
export function codePoints(text: string): number {
  let count = text.length;
  for (let at = 0; at < text.length; at++) if ((text.charCodeAt(at) & 0xfc00) === 0xdc00) count--;
  return count;
}

// @helper fingerprint
/** Equal for equal JSON values, whatever the order of their members. */
export function fingerprint(v: unknown): string {
  if (typeof v === "string") return `${v.length}"${v}`;
  if (Array.isArray(v)) return `[${v.map(fingerprint).join(",")}]`;
  if (isObject(v)) return `{${Object.keys(v).sort().map((k) => fingerprint(k) + fingerprint(v[k])).join(",")}}`;
  return isNumber(v) && !(typeof v === "number" && Math.abs(v) < 2 ** 53) ? decimalKey(exactly(v)) : String(v);
}

// @helper fingerprints
export function fingerprints(values: unknown[]): Set<string> {
  return new Set(values.map(fingerprint));
}

// @helper fingerprintsIn
/** For a list that holds a number which no literal of JavaScript can spell. */
export function fingerprintsIn(json: string): Set<string> {
  return fingerprints(parse(json, Infinity).value as unknown[]);
}

// @helper isEqual
function isEqual(a: unknown, b: unknown): boolean {
  if (isArray(a)) return isArray(b) && a.length === b.length && a.every((x, i) => isEqual(x, b[i]));
  if (typeof a === typeof b && typeof a !== "object") return a === b;
  if (!isObject(a)) return a === b || (isNumber(a) && isNumber(b) && exactly(a).equals(exactly(b)));
  if (!isObject(b)) return false;
  for (const key in a) if (!isEqual(a[key], b[key]) || !Object.hasOwn(b, key)) return false;
  return Object.keys(a).length === Object.keys(b).length;
}

// @helper isUnique
export function isUnique(v: unknown[]): boolean {
  if (v.length > 16) return new Set(v.every((x) => typeof x === "string") ? v : v.map(fingerprint)).size === v.length;
  for (let i = 1; i < v.length; i++) for (let j = 0; j < i; j++) if (isEqual(v[i], v[j])) return false;
  return true;
}

// @helper isLeapSecondRight
/** For text that ends in a well-formed time: second 60 comes only at 23:59 UTC. */
export function isLeapSecondRight(v: string): boolean {
  const minutes = (clock: string): number => Number(clock.slice(0, 2)) * 60 + Number(clock.slice(3, 5));
  const clock = v.slice(v.indexOf(":") - 2);
  const offset = /z$/i.test(v) ? 0 : minutes(v.slice(-5)) * (v.at(-6) === "-" ? -1 : 1);
  return clock.slice(6, 8) !== "60" || (minutes(clock) - offset + 1440) % 1440 === 1439;
}
