import { Decimal, ExactNumber, wholeDigits } from "./decimal.js";

// @helper Numeric
/**
 * A parsed number. A `number` stands for its shortest spelling, a bigint is an integer literal past
 * 2^53, and a Decimal is any other literal that no double has the value of.
 */
export type Numeric = number | bigint | Decimal;

// @helper MAX_LITERAL
export const MAX_LITERAL = 1000;

// @helper held
/** The value of a JSON literal. */
export function held(literal: string): Numeric {
  const nearest = Number(literal);
  if (/^-?\d+$/.test(literal)) return Number.isSafeInteger(nearest) ? nearest || 0 : BigInt(literal);
  // Any 15 digits survive in a double of the normal range.
  if (literal.length < 16 && Math.abs(nearest) > 1e-300 && Number.isFinite(nearest)) return nearest;
  const exact = new Decimal(literal);
  return literal.length <= MAX_LITERAL && Number.isFinite(nearest) && exact.equals(exactly(nearest)) ? nearest : exact;
}

// @helper doubleText
/** As JavaScript writes a finite double, but so that no reader takes a large one for an exact integer. */
export function doubleText(value: number): string {
  return Object.is(value, -0) ? "-0.0" : Math.abs(value) >= 2 ** 53 ? value.toExponential() : String(value);
}

// @helper exactly
export function exactly(v: Numeric): Decimal {
  return typeof v === "object" ? v : new Decimal(typeof v === "number" ? doubleText(v) : v);
}

// @helper nearestDouble
export function nearestDouble(v: Numeric): number {
  return typeof v === "object" ? v.toNumber() : Number(v);
}

// @helper isNumber
export function isNumber(v: unknown): v is Numeric {
  return typeof v === "number" || typeof v === "bigint" || v instanceof ExactNumber;
}

// @helper isInteger
export function isInteger(v: unknown): boolean {
  return Number.isInteger(v) || typeof v === "bigint" || (v instanceof ExactNumber && isMultiple(v as Decimal, "1"));
}

// @helper compareNumber
/** Below, at or above zero, as the number is below, at or above the limit. */
export function compareNumber(v: Numeric, limit: number): number {
  return typeof v === "number" ? v - limit : exactly(v).compare(exactly(limit));
}

// @helper compareExactly
/** As `compareNumber`, for a limit that only its literal gives exactly. */
export function compareExactly(v: Numeric, nearest: number, literal: string): number {
  return nearestDouble(v) - nearest || exactly(v).compare(new Decimal(literal));
}

// @helper isHeldAsDouble
/** Whether a `number` field takes it. From 10^13 up, rounding could change an id or a cent. */
export function isHeldAsDouble(v: Numeric): boolean {
  if (typeof v === "bigint") return exactly(Number(v)).equals(v);
  return typeof v === "number" || /e/i.test(v.literal) || wholeDigits(v) <= 13;
}

// @helper mayBeRoundedId
/** Whether it is among the 64-bit integers that doubles cannot tell apart. */
export function mayBeRoundedId(v: number): boolean {
  return Math.abs(v) >= 2 ** 53 && Math.abs(v) <= 2 ** 64;
}

// @helper mayBeRoundedDecimal
/** From 2^46 up, doubles are over a cent apart. Below that, rounding shows as a sixteenth digit. */
export function mayBeRoundedDecimal(v: number): boolean {
  return Math.abs(v) >= 2 ** 46 || Number(v.toPrecision(15)) !== v;
}

// @helper isMultiple
/** In decimal, so that 0.3 is a multiple of 0.1. */
export function isMultiple(v: Numeric, divisor: string): boolean {
  const step = Number(divisor);
  if (Number.isSafeInteger(v) && Number.isSafeInteger(step) && step > 0 && divisor.length < 16) {
    return (v as number) % step === 0;
  }
  const [a, b] = [exactly(v), divisorOf(divisor)];
  const shift = a.exponent - b.exponent;
  // The divisor has under four twos or fives for each digit, so further tens change nothing.
  if (shift >= 0) return (a.coefficient * 10n ** BigInt(Math.min(shift, 4 * divisor.length))) % b.coefficient === 0n;
  if (-shift > a.literal.length) return a.coefficient === 0n;
  return a.coefficient % (b.coefficient * 10n ** BigInt(-shift)) === 0n;
}

// @helper divisors
/** The contract's divisors, each parsed once. */
const divisors = new Map<string, Decimal>();

// @helper divisorOf
function divisorOf(literal: string): Decimal {
  let divisor = divisors.get(literal);
  if (!divisor) divisors.set(literal, (divisor = new Decimal(literal)));
  return divisor;
}

// @helper decimalKey
/** The same for equal values alone. */
export function decimalKey({ coefficient, exponent }: Decimal): string {
  const digits = String(coefficient);
  let end = digits.length;
  while (digits[end - 1] === "0") end--;
  return end === 0 ? "0" : `${digits.slice(0, end)}e${exponent + digits.length - end}`;
}

// @helper wholePart
export function wholePart(value: Decimal): bigint {
  if (value.coefficient === 0n || wholeDigits(value) <= 0) return 0n;
  const power = 10n ** BigInt(Math.abs(value.exponent));
  return value.exponent < 0 ? value.coefficient / power : value.coefficient * power;
}
