import { kindOf } from "../decimal.js";
import { decodeBy } from "../decoding.js";
import { readGroup, readUndeclared } from "./field-readers.js";
import { joinPairs, withUndeclared, writeGroup } from "./field-writers.js";
import type { Carrier, Content, Formats, HttpUpload, Texts } from "./formats.js";
import { checkedBy, Faults, jsonOf, refuse, under } from "./judging.js";
import { findCarrier, jsonCarrier, parametersOf } from "./media-types.js";
import { type Bytes, fromLatin1, fromUtf8, joinBytes, toUtf8 } from "./platform.js";
import type { Payload } from "./tables.js";
import { formTexts, isHeaderText, objectJson, percentOf, scalarJson, scalarText } from "./texts.js";

// @helper textContent
export function textContent({ media }: Carrier, text: string): Content {
  return { contentType: media.contentType, bytes: toUtf8(text) };
}

// @helper writeJson
export function writeJson(carrier: Carrier, value: unknown): Content {
  return textContent(carrier, jsonOf(checkedBy(carrier.payload.entry!, value)));
}

// @helper readJson
export function readJson({ payload }: Carrier, { bytes }: Content, defaults: boolean): unknown {
  return decodeBy(payload.entry!, bytes, defaults);
}

// @helper writeText
export function writeText({ payload, media }: Carrier, value: unknown): Content {
  const text = scalarText(checkedBy(payload.entry!, value));
  const needsCharset = /[^\0-\x7f]/.test(text) && !parametersOf(media.contentType).has("charset");
  return { contentType: media.contentType + (needsCharset ? "; charset=utf-8" : ""), bytes: toUtf8(text) };
}

// @helper readText
export function readText({ payload, media }: Carrier, { bytes }: Content, defaults: boolean): unknown {
  const text = fromUtf8(bytes) ?? refuse("syntax", "is not valid UTF-8");
  return decodeBy(payload.entry!, scalarJson(media.outline ?? { string: true }, text), defaults);
}

// @helper writeFormBody
export function writeFormBody(carrier: Carrier, value: unknown, formats: Formats): Content {
  const form = checkedBy(carrier.payload.entry!, value);
  const faults = new Faults();
  const pairs = writeGroup(withUndeclared(carrier.media.fields, carrier.media.rest, form), form, "other", formats, faults, "");
  faults.settle();
  return textContent(carrier, joinPairs(pairs, "&"));
}

// @helper readFormBody
export function readFormBody({ payload, media: { fields, rest } }: Carrier, { bytes }: Content, defaults: boolean, formats: Formats): unknown {
  // Bytes past ASCII are read as if they were encoded, so that bad ones are the fault of their own member.
  const texts = formTexts(fromUtf8(bytes) ?? fromLatin1(bytes).replace(/[\x80-\xff]/g, percentOf), true);
  const faults = new Faults();
  const members = [...readGroup(fields, texts, "other", formats, faults, ""), ...readUndeclared(fields, rest, texts, formats, faults, "")];
  faults.settle();
  return decodeBy(payload.entry!, objectJson(members), defaults);
}

// @helper isUpload
export function isUpload(value: unknown): value is HttpUpload {
  return kindOf((value as HttpUpload | null | undefined)?.bytes) === "Uint8Array";
}

// @helper asUpload
export function asUpload(value: unknown): HttpUpload {
  return isUpload(value) ? value : refuse(typeof value === "string" ? "style" : "type", "must be an object with its bytes in a Uint8Array");
}

// @helper undeclaredType
export function undeclaredType(): never {
  return refuse("contentType", "has a media type that is not declared");
}

// @helper writeBytes
export function writeBytes({ payload, media }: Carrier, value: unknown): Content {
  if (payload.judge) checkedBy(payload.judge, isUpload(value) ? fromLatin1(value.bytes) : value);
  const { bytes, contentType = media.contentType } = asUpload(value);
  return isHeaderText(contentType) && findCarrier([payload], contentType) ? { contentType, bytes: bytes as Bytes } : undeclaredType();
}

// @helper readBytes
export function readBytes({ payload }: Carrier, content: Content): HttpUpload {
  if (payload.judge) checkedBy(payload.judge, fromLatin1(content.bytes));
  return content;
}

// @helper writeItem
/** One item of a stream. Its errors start at the call. */
export function writeItem(carrier: Carrier, item: unknown, index: number, formats: Formats): Bytes {
  return under(`/body/${index}`, () => formats.bodyWriters![carrier.media.format]!(carrier, item, formats).bytes);
}

// @helper missingBody
function missingBody(): never {
  return refuse("required", "must have a body");
}

// @helper writeBody
/** A whole body, in which a stream is an array. Its errors start at the call. */
export function writeBody(carrier: Carrier | undefined, body: unknown, isDue: boolean | undefined, formats: Formats): Content | undefined {
  if (!carrier) return undefined;
  if (body === undefined) return isDue ? missingBody() : undefined;
  if (carrier.payload.kind !== "stream") return under("/body", () => formats.bodyWriters![carrier.media.format]!(carrier, body, formats));
  const items: unknown[] = Array.isArray(body) ? body : under("/body", () => refuse("type", "must be an array"));
  return { contentType: carrier.media.contentType, bytes: joinBytes(items.map((item, index) => writeItem(carrier, item, index, formats))) };
}

// @helper contentTypeOf
export function contentTypeOf(headers: Texts): string {
  return headers.get("content-type")?.join() ?? "";
}

// @helper carrierOf
/**
 * What a received body is read as. It is "absent" if there is none, and "unsupported" for a 415.
 * A response may have any JSON type where one is declared.
 */
export function carrierOf(payloads: readonly Payload[] | undefined, headers: Texts, bytes: Uint8Array, isResponse: boolean): Carrier | "absent" | "unsupported" {
  if (!payloads?.length) return "absent";
  const type = contentTypeOf(headers);
  const carrier = findCarrier(payloads, type) ?? (isResponse ? jsonCarrier(payloads, type) : undefined);
  const format = carrier?.media.format;
  if (bytes.length === 0 && (!format || format === "json" || format === "multipart")) return "absent";
  if (!carrier || headers.get("content-encoding")?.some((coding) => !/^(?:identity)?$/i.test(coding))) return "unsupported";
  const isForeign = format === "text" && !/^utf-?8$/i.test(parametersOf(type).get("charset") ?? "utf-8");
  return isForeign && bytes.some((byte) => byte < 1 || byte > 127) ? "unsupported" : carrier;
}

// @helper readBody
/** The model of a whole body, in which a stream is an array. Its errors start at the call. */
export function readBody(carrier: Carrier | "absent", content: Content, isDue: boolean | undefined, defaults: boolean, formats: Formats): unknown {
  if (carrier === "absent") return isDue ? missingBody() : undefined;
  const { format } = carrier.media;
  const parser = formats.itemParsers?.[format]?.(carrier, defaults, Infinity);
  if (parser) return [...parser.push(content.bytes), ...parser.push()];
  return under("/body", () => formats.bodyReaders![format]!(carrier, content, defaults, formats));
}
