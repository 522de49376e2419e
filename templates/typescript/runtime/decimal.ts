import { held } from "./numbers.js";
import type { JsonValue } from "./values.js";

// @helper MAX_DIGITS
/** The most digits that a rule's result may have, and so the largest exponent that is read. */
export const MAX_DIGITS = 25_000;

// @helper kindOf
/** The name of a value's class, which holds across realms and across generated packages. */
export function kindOf(value: unknown): string {
  return Object.prototype.toString.call(value).slice(8, -1);
}

// @helper ExactNumber
/**
 * An immutable decimal number: `coefficient` times ten to the `exponent`. Arithmetic never rounds,
 * and gives the class that it was called on. No member is private, so that the decimals of two
 * generated packages are one type.
 */
export abstract class ExactNumber {
  /** The text that it was made from, or else its digits written out. */
  readonly literal: string;
  readonly coefficient: bigint;
  readonly exponent: number;
  /**
   * Throws, as `+` would join two texts and `<` would order them. It is an own member so that
   * structuredClone throws too, and does not give a plain object.
   */
  readonly valueOf: () => never = decimalsTakeNoOperatorsAndNoCloning;

  /** From text such as "1.50", a whole number, or another decimal. It throws on anything else. */
  constructor(value: string | bigint | number | ExactNumber);
  /** From its parts: 150n and -2 make 1.50. */
  constructor(coefficient: bigint, exponent: number);
  constructor(value: string | bigint | number | ExactNumber, exponent = 0) {
    if (typeof value === "string") {
      const [, whole, places = "", power = "0"] = /^([+-]?\d+)(?:\.(\d+))?(?:[eE]([+-]?\d+))?$/.exec(value) ?? [];
      if (whole === undefined) throw new SyntaxError("this text is not a decimal");
      if (Math.abs(Number(power)) > MAX_DIGITS) throw new RangeError(`a decimal's exponent is beyond ${MAX_DIGITS}`);
      this.literal = value;
      this.coefficient = BigInt(whole + places);
      this.exponent = Number(power) - places.length || 0;
    } else if (typeof value === "object" && typeof value.coefficient === "bigint") {
      this.literal = value.literal;
      this.coefficient = value.coefficient;
      this.exponent = value.exponent;
    } else if ((typeof value === "bigint" || Number.isSafeInteger(value)) && Number.isSafeInteger(exponent)) {
      this.coefficient = BigInt(value as bigint | number);
      this.exponent = exponent;
      this.literal = writtenOut(this.coefficient, exponent);
    } else {
      throw new TypeError("this number may have been rounded; make a decimal from a string or a bigint");
    }
    Object.freeze(this);
  }

  add(other: ExactNumber | bigint): this {
    const that = new Decimal(other);
    const exponent = Math.min(this.exponent, that.exponent);
    return alike(this, scaledTo(this, exponent) + scaledTo(that, exponent), exponent);
  }

  subtract(other: ExactNumber | bigint): this {
    return this.add(new Decimal(other).negate());
  }

  multiply(other: ExactNumber | bigint): this {
    const that = new Decimal(other);
    return alike(this, this.coefficient * that.coefficient, this.exponent + that.exponent);
  }

  negate(): this {
    return alike(this, -this.coefficient, this.exponent);
  }

  abs(): this {
    return alike(this, this.coefficient < 0n ? -this.coefficient : this.coefficient, this.exponent);
  }

  /** -1, 0 or 1, as this is less than, equal to or greater than the other. */
  compare(other: ExactNumber | bigint): number {
    const that = new Decimal(other);
    if (Math.abs(this.exponent - that.exponent) > 40) {
      // Far apart, the signs or the sizes settle it without a vast power of ten.
      const [ours, theirs] = [signOf(this.coefficient), signOf(that.coefficient)];
      if (ours !== theirs || ours === 0) return Math.sign(ours - theirs);
      const longer = wholeDigits(this) - wholeDigits(that);
      if (longer !== 0) return ours * Math.sign(longer);
    }
    const exponent = Math.min(this.exponent, that.exponent);
    return signOf(scaledTo(this, exponent) - scaledTo(that, exponent));
  }

  /** By value, so that 1.5 equals 1.50. */
  equals(other: ExactNumber | bigint): boolean {
    return this.compare(other) === 0;
  }

  /** The nearest double. */
  toNumber(): number {
    return Number(this.literal);
  }

  toString(): string {
    return this.literal;
  }
}

// @helper Decimal
/** An exact decimal that JSON holds as a number. */
export class Decimal extends ExactNumber {
  /** Makes `instanceof` true of another generated package's Decimal as well. */
  static override [Symbol.hasInstance](value: unknown): value is Decimal {
    return kindOf(value) === "samewise.Decimal";
  }

  get [Symbol.toStringTag](): "samewise.Decimal" {
    return "samewise.Decimal";
  }

  /** The same value as a JsonValue holds it: a number or a bigint, if one of those is exact. */
  toJsonValue(): JsonValue {
    return held(jsonLiteral(this.literal)) as JsonValue;
  }

  /** JSON.stringify writes the same value, though 1.50 as 1.5, or else throws. `encode` keeps the text. */
  toJSON(): unknown {
    const value = this.toJsonValue();
    if (typeof value === "number") return value;
    const { rawJSON } = JSON as { rawJSON?: (text: string) => unknown };
    if (rawJSON) return rawJSON(jsonLiteral(this.literal));
    throw new TypeError("JSON.stringify would round this decimal; use the codec's encode");
  }
}

// @helper DecimalText
/** An exact decimal that JSON holds as a string. `new DecimalText(d)` and `new Decimal(t)` convert. */
export class DecimalText extends ExactNumber {
  /** Makes `instanceof` true of another generated package's DecimalText as well. */
  static override [Symbol.hasInstance](value: unknown): value is DecimalText {
    return kindOf(value) === "samewise.DecimalText";
  }

  get [Symbol.toStringTag](): "samewise.DecimalText" {
    return "samewise.DecimalText";
  }

  toJSON(): string {
    return this.literal;
  }
}

// @helper decimalsTakeNoOperatorsAndNoCloning
function decimalsTakeNoOperatorsAndNoCloning(): never {
  throw new TypeError("a decimal is no primitive; use its add, compare, toNumber or toString");
}

// @helper alike
function alike<T extends ExactNumber>(sample: T, coefficient: bigint, exponent: number): T {
  return new (sample.constructor as new (coefficient: bigint, exponent: number) => T)(coefficient, exponent);
}

// @helper signOf
function signOf(whole: bigint): number {
  return whole > 0n ? 1 : whole < 0n ? -1 : 0;
}

// @helper scaledTo
/** The coefficient that goes with an exponent no greater than the decimal's own. */
function scaledTo(value: ExactNumber, exponent: number): bigint {
  return value.exponent === exponent ? value.coefficient : value.coefficient * 10n ** BigInt(value.exponent - exponent);
}

// @helper wholeDigits
/** How many digits stand before the point. For 0.01 it is -1. */
export function wholeDigits({ coefficient, exponent }: ExactNumber): number {
  return String(coefficient < 0n ? -coefficient : coefficient).length + exponent;
}

// @helper writtenOut
function writtenOut(coefficient: bigint, exponent: number): string {
  if (Math.abs(exponent) > 100) return `${coefficient}e${exponent}`;
  if (exponent >= 0) return coefficient === 0n ? "0" : String(coefficient) + "0".repeat(exponent);
  const digits = String(coefficient < 0n ? -coefficient : coefficient).padStart(1 - exponent, "0");
  return `${coefficient < 0n ? "-" : ""}${digits.slice(0, exponent)}.${digits.slice(exponent)}`;
}

// @helper jsonLiteral
/** A decimal's text without the plus sign and leading zeros that JSON forbids in a number. */
export function jsonLiteral(text: string): string {
  return /^\+|^-?0\d/.test(text) ? text.replace(/^(?:\+|(-))?0*(?=\d)/, "$1") : text;
}
