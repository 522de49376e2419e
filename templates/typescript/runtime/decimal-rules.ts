import { Decimal, DecimalText, MAX_DIGITS, wholeDigits } from "./decimal.js";
import { exactly, wholePart } from "./numbers.js";
import { checked, EvaluationError, itemAt } from "./rules.js";

// @helper decimal
export function decimal(value: string | bigint | DecimalText): Decimal {
  return new Decimal(value);
}

// @helper decimalText
export function decimalText(value: Decimal): DecimalText {
  return new DecimalText(value);
}

// @helper decimalOfDouble
export function decimalOfDouble(value: number): Decimal {
  if (!Number.isFinite(value)) throw new EvaluationError("output", `${value} is not a decimal`);
  return exactly(value);
}

// @helper bounded
/** Keeps a chain of products from growing without end. */
export function bounded(result: Decimal): Decimal {
  const isShort = result.literal.length + Math.abs(result.exponent) <= MAX_DIGITS;
  if (isShort || Math.max(wholeDigits(result), 1) + Math.max(-result.exponent, 0) <= MAX_DIGITS) return result;
  throw new EvaluationError("overflow");
}

// @helper truncateDecimal
export function truncateDecimal(value: Decimal): bigint {
  if (value.coefficient !== 0n && wholeDigits(value) > 19) throw new EvaluationError("overflow");
  return checked(wholePart(value));
}

// @helper sumOfDecimals
/** Items of one exponent are added first, so that no item needs a power of ten of its own. */
export function sumOfDecimals(items: readonly Decimal[]): Decimal {
  const sums = new Map<number, bigint>();
  for (const { coefficient, exponent } of items) sums.set(exponent, (sums.get(exponent) ?? 0n) + coefficient);
  const terms = [...sums].sort(([a], [b]) => b - a);
  let [total, scale] = [0n, terms[0]?.[0] ?? 0];
  for (const [exponent, sum] of terms) [total, scale] = [total * 10n ** BigInt(scale - exponent) + sum, exponent];
  return bounded(new Decimal(total, scale));
}

// @helper firstDecimal
/** The least decimal, or with `way` -1 the greatest. Of equal ones it is the earliest. */
export function firstDecimal(items: readonly Decimal[], way: 1 | -1): Decimal {
  return items.reduce((best, item) => (way * item.compare(best) < 0 ? item : best), itemAt(items, 0));
}

// @helper isSortedDecimals
export function isSortedDecimals(items: readonly Decimal[]): boolean {
  return items.every((item, i) => item.compare(items[i - 1] ?? item) >= 0);
}
