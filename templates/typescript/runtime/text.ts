import { hasLongLiteral, MAYBE_RESPELLED, needsSurvey } from "./doubts.js";
import { restore, type Spellings, survey } from "./survey.js";
import { refusal } from "./values.js";

// @helper TextDecoder
declare const TextDecoder: new (
  label: string,
  options: { fatal: boolean; ignoreBOM: boolean },
) => { decode(bytes: Uint8Array): string };

// @helper MAX_BYTES
export const MAX_BYTES: number = 64 * 1024 * 1024;

// @helper isWellFormed
export function isWellFormed(text: string & { isWellFormed?(): boolean }): boolean {
  return text.isWellFormed?.() ?? !/\p{Surrogate}/u.test(text);
}

// @helper Parsed
export interface Parsed {
  value: unknown;
  /** Whether a number may be one that its field has to convert or refuse. */
  wide: boolean;
  /** The literals that String would not give back, if they were asked for. */
  spellings?: Spellings | undefined;
}

// @helper parse
/**
 * The JSON value of a document, or a ValidationError with one error. `spelled` asks for its spellings.
 * `expectsLong` looks for long literals first, which saves a second parse if there are any.
 */
export function parse(input: string | Uint8Array, maxBytes: number, spelled = false, expectsLong = false): Parsed {
  if (input.length > maxBytes || (typeof input === "string" && input.length * 3 > maxBytes && byteLength(input) > maxBytes)) {
    throw refusal("limit", `is larger than ${maxBytes} bytes`);
  }
  let text = typeof input === "string" ? input : decodeUtf8(input);
  if (text === undefined || !isWellFormed(text)) throw refusal("syntax", "is not valid UTF-8");
  if (text.charCodeAt(0) === 0xfeff) text = text.slice(1);
  // JSON.parse would build all of a huge nest before we could refuse it.
  const isHuge = text.length > 1_000_000 && count(text, "{") + count(text, "[") > 1_000_000;
  const surveysFirst = isHuge || (spelled && MAYBE_RESPELLED.test(text)) || (expectsLong && hasLongLiteral(text));
  let value = surveysFirst ? undefined : parseJson(text, text);
  const found = surveysFirst || needsSurvey(value, text, !expectsLong) ? survey(text, spelled) : undefined;
  if (found && (surveysFirst || found.literals.length > 0)) value = parseJson(found.marked, text);
  if (text.includes("\\u") && hasLoneEscape(text)) throw refusal("syntax", "holds half a surrogate pair");
  if (!found?.literals.length) return { value, wide: false };
  const spellings: Spellings | undefined = spelled ? new Map() : undefined;
  return { value: restore(value, found.literals, spellings), wide: true, spellings };
}

// @helper parseJson
function parseJson(marked: string, text: string): unknown {
  try {
    return JSON.parse(marked);
  } catch (error) {
    if (marked !== text) return parseJson(text, text); // It fails too, and knows the true position.
    survey(text, false);
    // The parser's own message may quote the text, and so a secret.
    const position = /^[^\x22]*( at position \d+)/.exec((error as Error).message)?.[1] ?? "";
    throw refusal("syntax", `is not JSON${position}`);
  }
}

// @helper count
function count(text: string, character: string): number {
  let found = 0;
  for (let at = text.indexOf(character); at >= 0; at = text.indexOf(character, at + 1)) found++;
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
export function hasLoneEscape(text: string): boolean {
  const surrogate = /\\u[dD][89a-fA-F]/;
  return surrogate.test(text) && surrogate.test(text.replace(/\\\\|\\u[dD][89abAB]..\\u[dD][c-fC-F]/g, "_"));
}
