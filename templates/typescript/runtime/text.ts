import { define, pointer, refusal } from "./values.js";

// @helper TextDecoder
declare const TextDecoder: new (
  label: string,
  options: { fatal: boolean; ignoreBOM: boolean },
) => { decode(bytes: Uint8Array): string };

// @helper MAX_BYTES
export const MAX_BYTES: number = 64 * 1024 * 1024;

// @helper MAX_DEPTH
const MAX_DEPTH = 128;

// @helper isWellFormed
function isWellFormed(text: string & { isWellFormed?(): boolean }): boolean {
  return text.isWellFormed?.() ?? !/\p{Surrogate}/u.test(text);
}

// @helper Parsed
export interface Parsed {
  value: unknown;
  /** Whether a number may be 2^53 or more, and so need converting for its field. */
  wide: boolean;
}

// @helper parse
/** The JSON value of a document, or a ValidationError with one error. */
export function parse(input: string | Uint8Array, maxBytes: number): Parsed {
  if (input.length > maxBytes || (typeof input === "string" && input.length * 3 > maxBytes && byteLength(input) > maxBytes)) {
    throw refusal("limit", `is larger than ${maxBytes} bytes`);
  }
  let text = typeof input === "string" ? input : decodeUtf8(input);
  if (text === undefined || !isWellFormed(text)) throw refusal("syntax", "is not valid UTF-8");
  if (text.charCodeAt(0) === 0xfeff) text = text.slice(1);
  const opens = text.length > 2 * MAX_DEPTH ? count(text, "{") + count(text, "[") : 0;
  // JSON.parse would build all of a huge nest before we could refuse it.
  const surveyed = opens > 1_000_000 || MAYBE_LARGE.test(text) || maybeMinusZero(text);
  const wide = surveyed && survey(text);
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (error) {
    survey(text);
    throw refusal("syntax", `is not JSON: ${(error as Error).message.replace(/\p{Surrogate}/gu, "?")}`);
  }
  // Brackets that the value does not account for are in strings, or in members that were repeated.
  if (!surveyed && opens > MAX_DEPTH && opens - containers(value, 32) > MAX_DEPTH - 32) survey(text);
  if (text.includes("\\u") && hasLoneEscape(text)) throw refusal("syntax", "holds half a surrogate pair");
  return { value: wide ? parseExactly(text) : value, wide };
}

// @helper MAYBE_LARGE
// Sixteen digits or an exponent, but not within a word. V8 searches twice as fast with the digits written out.
const MAYBE_LARGE = /\d\d\d\d\d\d\d\d\d\d\d\d\d\d\d\d(?<![\w."]\d{16})|\d[eE][+\d]\d*(?![\w"-])/;

// @helper maybeMinusZero
function maybeMinusZero(text: string): boolean {
  for (let at = text.indexOf("-0"); at >= 0; at = text.indexOf("-0", at + 2)) {
    const next = text.charCodeAt(at + 2);
    if (next !== 0x2e && !(next >= 0x30 && next <= 0x39)) return true;
  }
  return false;
}

// @helper count
function count(text: string, character: string): number {
  let found = 0;
  for (let at = text.indexOf(character); at >= 0; at = text.indexOf(character, at + 1)) found++;
  return found;
}

// @helper containers
/** How many arrays and objects there are in the value's top levels. */
function containers(value: unknown, levels: number): number {
  if (typeof value !== "object" || value === null || levels === 0) return 0;
  let found = 1;
  if (Array.isArray(value)) {
    for (let i = 0; i < value.length; i++) {
      const item: unknown = value[i];
      if (typeof item === "object") found += containers(item, levels - 1);
    }
  } else {
    for (const key in value) {
      const member = (value as { [key: string]: unknown })[key];
      if (typeof member === "object") found += containers(member, levels - 1);
    }
  }
  return found;
}

// @helper byteLength
export function byteLength(text: string): number {
  let size = text.length;
  for (let at = 0; at < text.length; at++) {
    const unit = text.charCodeAt(at);
    if (unit >= 0x80) size += unit < 0x800 || (unit & 0xf800) === 0xd800 ? 1 : 2;
  }
  return size;
}

// @helper decodeUtf8
function decodeUtf8(bytes: Uint8Array): string | undefined {
  if (typeof TextDecoder === "undefined") throw new Error("decoding bytes needs TextDecoder; pass a string");
  const decoder = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });
  try {
    return decoder.decode(bytes);
  } catch (error) {
    // By its name, since it may come from another realm.
    if ((error as Error).name === "TypeError") return undefined;
    throw error;
  }
}

// @helper hasLoneEscape
function hasLoneEscape(text: string): boolean {
  const surrogate = /\\u[dD][89a-fA-F]/;
  return surrogate.test(text) && surrogate.test(text.replace(/\\\\|\\u[dD][89abAB]..\\u[dD][c-fC-F]/g, "_"));
}

// @helper survey
/**
 * Refuses deep nesting, and says whether any number needs a second look: one that is long,
 * has a positive exponent, or is -0.
 */
function survey(source: string): boolean {
  const text = source.replace(/\\["\\]/g, "");
  let depth = 0;
  let digits = 0;
  let wide = false;
  for (let at = 0; at < text.length; at++) {
    const c = text.charCodeAt(at);
    if (c <= 0x20) continue;
    if (c === 0x22) {
      at = text.indexOf('"', at + 1);
      if (at < 0) break;
    } else if (c >= 0x30 && c <= 0x39) {
      wide ||= ++digits > 15;
      continue;
    } else if ((c | 0x20) === 0x7b) {
      if (++depth > MAX_DEPTH) throw refusal("limit", `is nested deeper than ${MAX_DEPTH}`);
    } else if ((c | 0x20) === 0x7d) {
      depth--;
    } else if (c === 0x2d) {
      wide ||= digits === 0 && text[at + 1] === "0" && text[at + 2] !== ".";
    } else if (digits !== 0 && (c | 0x20) === 0x65) {
      wide ||= text[at + 1] !== "-";
      digits = -1e9;
      continue;
    }
    digits = c === 0x2e ? -1e9 : 0; // The digits of a fraction make nothing large.
  }
  return wide;
}

// @helper parseExactly
/** Reads well-formed text again, keeping 64-bit integer literals exact. */
function parseExactly(text: string): unknown {
  const token = /[\s,:]*([[\]{}"]|[^\s,\]}]+)/y;
  const next = (): string => token.exec(text)?.[1] ?? "";
  const read = (first: string): unknown => {
    if (first === "[") {
      const items = [];
      for (let item = next(); item !== "]"; item = next()) items.push(read(item));
      return items;
    }
    if (first === "{") {
      const members = {};
      for (let key = next(); key !== "}"; key = next()) define(members, read(key) as string, read(next()));
      return members;
    }
    if (first === '"') {
      const start = token.lastIndex - 1;
      let at = start + 1;
      while (text[at] !== '"') at += text[at] === "\\" ? 2 : 1;
      token.lastIndex = at + 1;
      return JSON.parse(text.slice(start, at + 1));
    }
    if (/^-?\d{16,20}$/.test(first) && !Number.isSafeInteger(Number(first))) {
      const exact = BigInt(first);
      if (exact >= -(2n ** 63n) && exact < 2n ** 64n) return exact;
    }
    const value: unknown = first === "-0" ? 0 : JSON.parse(first);
    if (value === Infinity || value === -Infinity) {
      throw refusal("range", `holds ${first.slice(0, 40)}, which no binary64 can`);
    }
    return value;
  };
  return read(next());
}

// @helper write
/** JSON text, or a ValidationError if the value holds what JSON cannot. With `dates`, a Date is its text. */
export function write(value: unknown, dates: boolean): string {
  const text = isPlain(value, 0, dates) ? JSON.stringify(value) : undefined;
  return text === undefined || (text.includes("\\ud") && hasLoneEscape(text)) ? writeSlowly(value, [], dates) : text;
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
  for (const key in value) {
    const member = (value as { [key: string]: unknown })[key];
    if (typeof member !== "string" && !isPlain(member, depth + 1, dates)) return false;
  }
  return value.constructor === Object || (dates && value instanceof Date && !Number.isNaN(value.getTime()));
}

// @helper unwritable
function unwritable(steps: (string | number)[], keyword: string, what: string): Error {
  return refusal(keyword, `cannot be written as JSON: ${what}`, steps.reduce(pointer, ""));
}

// @helper writeSlowly
function writeSlowly(value: unknown, steps: (string | number)[], dates: boolean): string {
  if (typeof value === "string") {
    if (isWellFormed(value)) return JSON.stringify(value);
    throw unwritable(steps, "syntax", "a string holds half a surrogate pair");
  }
  if (typeof value === "number") {
    if (!Number.isFinite(value)) throw unwritable(steps, "syntax", `${value} is not finite`);
    return Object.is(value, -0) ? "-0.0" : Math.abs(value) >= 2 ** 53 ? value.toExponential() : String(value);
  }
  if (typeof value === "bigint" || typeof value === "boolean" || value === null) return String(value);
  if (steps.length > 1000) throw refusal("limit", "is nested too deeply, or holds itself");
  const inner = (step: string | number, member: unknown): string => {
    steps.push(step);
    const text = writeSlowly(member, steps, dates);
    steps.pop();
    return text;
  };
  if (Array.isArray(value)) return `[${Array.from(value, (item, i) => inner(i, item)).join(",")}]`;
  const kind = Object.prototype.toString.call(value).slice(8, -1);
  if (kind === "Object") {
    const members = Object.entries(value as object).filter(([, member]) => member !== undefined);
    return `{${members.map(([key, member]) => `${writeSlowly(key, steps, dates)}:${inner(key, member)}`).join(",")}}`;
  }
  if (kind === "Date" && dates && (value as Date).toJSON() !== null) return JSON.stringify(value);
  throw unwritable(steps, "type", `this ${kind} is not a JSON value`);
}
