import { isShortest, MAX_DEPTH } from "./doubts.js";
import { held, MAX_LITERAL, type Numeric } from "./numbers.js";
import { type Holder, refusal } from "./values.js";

// @helper MAX_EXPONENT
const MAX_EXPONENT = 10_000;

// @helper closingQuote
/** Where the string that opens at `start` ends, or the text's length if it does not. */
function closingQuote(text: string, start: number): number {
  for (let end = text.indexOf('"', start + 1); end >= 0; end = text.indexOf('"', end + 1)) {
    let before = end - 1;
    while (text.charCodeAt(before) === 0x5c) before--;
    if ((end - before) % 2 === 1) return end;
  }
  return text.length;
}

// @helper survey
/**
 * Refuses deep nesting, and takes out the literals that JSON.parse would not do justice to. With
 * `spelled`, those include any that String would not give back. In the marked text, the first is 1e20,
 * the second 2e20, and so on: no other number that large is left in it.
 */
export function survey(text: string, spelled: boolean): { marked: string; literals: string[] } {
  const literals: string[] = [];
  let [marked, copied, depth] = ["", 0, 0];
  for (let at = 0; at < text.length; at++) {
    const c = text.charCodeAt(at);
    if (c === 0x22) {
      at = closingQuote(text, at);
    } else if (c === 0x2d || (c >= 0x30 && c <= 0x39)) {
      const start = at;
      let isDoubtful = c === 0x2d && text.charCodeAt(at + 1) === 0x30;
      for (; at + 1 < text.length; at++) {
        const next = text.charCodeAt(at + 1);
        if (next >= 0x30 && next <= 0x39) continue;
        if (next !== 0x2e && next !== 0x2b && next !== 0x2d && (next | 0x20) !== 0x65) break;
        isDoubtful ||= spelled || next !== 0x2e;
      }
      if (!isDoubtful && at - start < 15) continue;
      const literal = text.slice(start, at + 1);
      if (isShortest(literal) || !/^-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?$/.test(literal)) continue;
      marked += `${text.slice(copied, start)} ${literals.push(literal)}e20`;
      copied = at + 1;
    } else if ((c | 0x20) === 0x7b) {
      if (++depth > MAX_DEPTH) throw refusal("limit", `is nested deeper than ${MAX_DEPTH}`);
    } else if ((c | 0x20) === 0x7d) {
      depth--;
    } else if (c === 0x5c && (text[at + 1] === '"' || text[at + 1] === "\\")) {
      at++;
    }
  }
  return { marked: marked + text.slice(copied), literals };
}

// @helper withinLimits
function withinLimits(literal: string): Numeric {
  if (literal.length > MAX_LITERAL) throw refusal("limit", `holds a number of over ${MAX_LITERAL} characters`);
  if (!Number.isFinite(Number(literal))) throw refusal("range", "holds a number that no binary64 can");
  if (Number(/[eE][+-]?(\d+)/.exec(literal)?.[1] ?? 0) > MAX_EXPONENT) {
    throw refusal("limit", `holds a number with an exponent beyond ${MAX_EXPONENT}`);
  }
  return held(literal);
}

// @helper Spellings
/** Literals, by the array or object that holds each and its step there. The whole document has neither. */
export type Spellings = Map<unknown, Map<string | number | undefined, string>>;

// @helper noteSpelling
export function noteSpelling(spellings: Spellings, holder: unknown, step: string | number | undefined, literal: string): void {
  const literals = spellings.get(holder);
  if (literals) literals.set(step, literal);
  else spellings.set(holder, new Map<typeof step, string>().set(step, literal));
}

// @helper restore
/** Gives each mark of a survey its literal's exact value. The first literal past the limits is refused. */
export function restore(value: unknown, literals: readonly string[], spellings: Spellings | undefined): unknown {
  const numbers = literals.map(withinLimits);
  function visit(v: unknown, holder?: Holder, step?: string | number): unknown {
    if (typeof v === "number" && v >= 1e20) {
      const index = Math.round(v / 1e20) - 1;
      if (spellings) noteSpelling(spellings, holder, step, literals[index] as string);
      if (holder && step !== undefined) holder[step] = numbers[index];
      return numbers[index];
    }
    if (typeof v !== "object" || v === null) return v;
    const inner = v as Holder;
    if (Array.isArray(v)) for (let i = 0; i < v.length; i++) visit(v[i], inner, i);
    else for (const key in v) visit(inner[key], inner, key);
    return v;
  }
  return visit(value);
}
