import { checked, EvaluationError } from "./rules.js";

// @helper moment
/** A timestamp is nanoseconds since 1970, from the year 1 to 9999. */
export function moment(nanoseconds: bigint): bigint {
  const isInRange = nanoseconds >= -62135596800n * 10n ** 9n && nanoseconds < 253402300800n * 10n ** 9n;
  if (!isInRange) throw new EvaluationError("overflow");
  return nanoseconds;
}

// @helper timestamp
export function timestamp(text: string): bigint {
  const form = /^(\d{4})-(\d\d)-(\d\d)T([01]\d|2[0-3]):([0-5]\d):([0-5]\d|60)(?:\.(\d+))?(?:Z|([-+])([01]\d|2[0-3]):([0-5]\d))$/i;
  const found = form.exec(text);
  const part = (index: number): number => Number(found?.[index] ?? 0);
  const day = new globalThis.Date(0);
  day.setUTCFullYear(part(1), part(2) - 1, part(3));
  if (!found || day.getUTCMonth() !== part(2) - 1 || day.getUTCDate() !== part(3)) {
    throw new EvaluationError("parse", "this is no timestamp");
  }
  const offset = (part(9) * 60 + part(10)) * (found[8] === "-" ? -1 : 1);
  const seconds = day.getTime() / 1000 + (part(4) * 60 + part(5) - offset) * 60 + part(6);
  const fraction = part(6) < 60 ? (found[7] ?? "").slice(0, 9) : "";
  return moment(BigInt(seconds) * 10n ** 9n + BigInt(fraction.padEnd(9, "0")));
}

// @helper duration
/** In nanoseconds. */
export function duration(text: string): bigint {
  const units: { [unit: string]: number } = { h: 36e11, m: 6e10, s: 1e9, ms: 1e6, us: 1e3, ns: 1 };
  const span = /(?=\.?\d)(\d*)(?:\.(\d*))?(h|ms|m|s|us|ns)/y;
  span.lastIndex = text[0] === "-" || text[0] === "+" ? 1 : 0;
  if (text.slice(span.lastIndex) === "0") return 0n;
  let total = 0n;
  do {
    const [, whole = "", part = "", unit] = span.exec(text) ?? [];
    if (!unit) throw new EvaluationError("parse", "this is no duration");
    const fraction = part.slice(0, 18);
    const zeroes = /^0*/;
    const digits = BigInt(whole.replace(zeroes, "").slice(0, 20) + fraction);
    total += (digits * BigInt(units[unit] ?? 0)) / 10n ** BigInt(fraction.length);
  } while (span.lastIndex < text.length);
  return checked(text[0] === "-" ? -total : total);
}
