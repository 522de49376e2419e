import type { Fitting } from "./fitting.js";
import { EvaluationError } from "./rules.js";

// @helper BASE64
const BASE64 = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

// @helper SEXTETS
/** The value of each base64 digit, by its character code. */
const SEXTETS = /* @__PURE__ */ Uint8Array.from({ length: 128 }, (_, code) =>
  Math.max(BASE64.indexOf(String.fromCharCode(code)), 0),
);

// @helper base64Of
export function base64Of(bytes: Uint8Array): string {
  let text = "";
  // In runs, since a call takes only so many arguments.
  for (let start = 0; start < bytes.length; start += 3072) {
    const codes: number[] = [];
    for (let at = start; at < Math.min(start + 3072, bytes.length); at += 3) {
      const group = ((bytes[at] ?? 0) << 16) | ((bytes[at + 1] ?? 0) << 8) | (bytes[at + 2] ?? 0);
      for (let shift = 18; shift >= 0; shift -= 6) codes.push(BASE64.charCodeAt((group >> shift) & 63));
    }
    text += String.fromCharCode(...codes);
  }
  const padding = (3 - (bytes.length % 3)) % 3;
  return text.slice(0, text.length - padding) + "=".repeat(padding);
}

// @helper bytesOf
/** The bytes of well-formed base64. JSON.stringify writes them as base64 too. */
function bytesOf(text: string): Uint8Array {
  const bytes = new Uint8Array((text.length >> 2) * 3 - (text.endsWith("==") ? 2 : text.endsWith("=") ? 1 : 0));
  for (let at = 0, to = 0; to < bytes.length; to += 3) {
    let group = 0;
    for (let i = 0; i < 4; i++) group = (group << 6) | (SEXTETS[text.charCodeAt(at++)] ?? 0);
    // A typed array ignores the writes past its end, which are the padding's.
    bytes[to] = group >> 16;
    bytes[to + 1] = group >> 8;
    bytes[to + 2] = group;
  }
  return Object.defineProperty(bytes, "toJSON", { value: () => base64Of(bytes) });
}

// @helper fitBytes
export function fitBytes(v: unknown, _: Fitting): unknown {
  return bytesOf(v as string);
}

// @helper outputBytes
/** The bytes that a rule's text stands for. Only canonical base64 comes back as it was. */
export function outputBytes(text: string): Uint8Array {
  const bytes = text.length % 4 === 0 ? bytesOf(text) : undefined;
  if (!bytes || base64Of(bytes) !== text) throw new EvaluationError("output", "must be base64");
  return bytes;
}
