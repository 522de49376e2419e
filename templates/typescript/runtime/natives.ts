import type { Fitting } from "./fitting.js";

// @helper DateString
/** A day, as RFC 3339 writes it: "2026-03-01". */
export type DateString = `${number}-${number}-${number}`;

// @helper UuidString
/** A UUID, such as `crypto.randomUUID()` gives. */
export type UuidString = `${string}-${string}-${string}-${string}-${string}`;

// @helper dateOf
/** The nearest Date. Until it is changed, it is written as the text that it came from. */
export function dateOf(text: string): Date {
  const date = new Date(text.toUpperCase().replace(/:60(\.\d+)?/, ":59.999"));
  const time = date.getTime();
  // For a date made invalid, toISOString throws where the inherited toJSON would give null.
  const toJSON = (): string => (Object.is(date.getTime(), time) ? text : date.toISOString());
  return Object.defineProperty(date, "toJSON", { value: toJSON });
}

// @helper fitDate
export function fitDate(v: unknown, _: Fitting): unknown {
  return dateOf(v as string);
}
