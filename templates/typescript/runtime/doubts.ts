// Quick tests of whether JSON.parse does justice to a text. A false alarm costs a survey, and no more.

// @helper MAX_DEPTH
export const MAX_DEPTH = 128;

// @helper HOLDS_NUMBER HOLDS_ZERO NEEDS_SURVEY
/** What a parsed value holds, from the least doubtful to the most. Each has the bits of the one before. */
const HOLDS_NUMBER = 1;
const HOLDS_ZERO = 3;
const NEEDS_SURVEY = 7;

// @helper doubtOfNumber
/** A number needs a survey if it is a negative zero, is past 2^53, or is so small that it has lost digits. */
function doubtOfNumber(value: number): number {
  const size = Math.abs(value);
  return size > 1e-300 && size < 2 ** 53 ? HOLDS_NUMBER : Object.is(value, 0) ? HOLDS_ZERO : NEEDS_SURVEY;
}

// @helper doubtWithin
/** The greatest doubt in an array or an object. One that has no levels left is nested too deeply. */
function doubtWithin(holder: object, levels: number): number {
  if (levels === 0) return NEEDS_SURVEY;
  let found = 0;
  if (Array.isArray(holder)) {
    for (let i = 0; i < holder.length; i++) {
      const x: unknown = holder[i];
      if (typeof x === "string") continue;
      if (typeof x === "number") found |= doubtOfNumber(x);
      else if (typeof x === "object" && x !== null && (found |= doubtWithin(x, levels - 1)) === NEEDS_SURVEY) break;
    }
  } else {
    for (const key in holder) {
      const x = (holder as { [key: string]: unknown })[key];
      if (typeof x === "string") continue;
      if (typeof x === "number") found |= doubtOfNumber(x);
      else if (typeof x === "object" && x !== null && (found |= doubtWithin(x, levels - 1)) === NEEDS_SURVEY) break;
    }
  }
  return found;
}

// @helper needsSurvey
/** Whether a parsed text needs a survey. Walking the value costs less than searching the text, and spares most searches. */
export function needsSurvey(value: unknown, text: string, mayHaveLong: boolean): boolean {
  const found = typeof value === "object" && value !== null ? doubtWithin(value, MAX_DEPTH) : NEEDS_SURVEY;
  // A zero may have been written as 1e-400, or as 0e10001.
  if (found === NEEDS_SURVEY || (found === HOLDS_ZERO && /\d[eE][+-]?\d\d\d+(?![\w\x22-])/.test(text))) return true;
  return found > 0 && mayHaveLong && hasLongLiteral(text);
}

// @helper MAYBE_RESPELLED
/** The short literals that JavaScript writes in another way: 1.50, 1e-3 and 0.0000001. */
export const MAYBE_RESPELLED: RegExp = /\.\d*0(?![\w".])|\d[eE][+-]?\d+(?![\w"-])|0\.000000/;

// @helper isShortest
/** Whether a literal is the very text of a double below 2^53, and so loses nothing in JSON.parse. */
export function isShortest(literal: string): boolean {
  const nearest = Number(literal);
  return Math.abs(nearest) < 2 ** 53 && String(nearest) === literal;
}

// @helper upperBits
/** The leading 26 bits of a double. The product of two such is exact. */
function upperBits(x: number): number {
  const spread = x * 134217729;
  return spread - (spread - x);
}

// @helper endOfFitting
/**
 * Where the literal at `at` ends, if it is a plain fraction that surely fits a double; or else 0.
 * Arithmetic shows that in a fraction of the time that printing the double takes.
 */
function endOfFitting(text: string, at: number): number {
  // The digits are high + low, in units of 1 / scale. Up to 17 digits and 22 places, all three are exact.
  let high = 0, low = 0, scale = 0, last = 0, c: number;
  for (; (c = text.charCodeAt(at)) === 0x2e || (c >= 0x30 && c <= 0x39); at++) {
    if (c === 0x2e) {
      scale = 1;
      continue;
    }
    last = c - 0x30;
    scale *= 10;
    high *= 10;
    if (high < 1e9) high += last;
    else low = low * 10 + last;
  }
  if (!scale || scale > 1e22 || high >= 1e17 || (c | 0x20) === 0x65) return 0;
  if (high < 1e15) return at;
  const near = (high + low) / scale;
  const a = upperBits(near), b = upperBits(scale), product = near * scale;
  // How far the literal is above `near`, by Dekker's exact product, and then above the nearest double.
  let above = high - product + low - (a * b - product + a * (scale - b) + (near - a) * b + (near - a) * (scale - b));
  const nearest = near + above / scale;
  above -= (nearest - near) * scale;
  // Half the gap between doubles. It comes out as 0 at a power of two, where the two gaps differ.
  const reach = ((nearest + nearest / 2 ** 53 - nearest) * scale) / 2;
  // No literal of this length may be closer to the double, and no shorter one within its reach.
  const margin = Math.min(Math.min(0.5, reach) - Math.abs(above), last - above - reach, 10 - last + above - reach);
  return margin > 1e-6 ? at : 0;
}

// @helper SIXTEEN_DIGITS
/** Written out, and not counted, so that V8 skips through the text several characters at a time. */
const SIXTEEN_DIGITS = /* @__PURE__ */ new RegExp("[\\d.]".repeat(16), "g");

// @helper hasLongLiteral
/** Whether the text may hold a literal with more digits than its double keeps. */
export function hasLongLiteral(text: string): boolean {
  for (let end = 0; (SIXTEEN_DIGITS.lastIndex = end), SIXTEEN_DIGITS.test(text); ) {
    const start = SIXTEEN_DIGITS.lastIndex - 16;
    // Digits that touch a quote are in a string.
    if ((end = text[start - 1] === '"' ? start + 16 : endOfFitting(text, start))) continue;
    for (end = start + 16; /[\d.eE+-]/.test(text.charAt(end)); ) end++;
    // No literal starts within a word, but an exponent follows an e.
    if (text[end] !== '"' && !/[^\WeE]/.test(text.charAt(start - 1)) && !isShortest(text.slice(start, end))) return true;
  }
  return false;
}
