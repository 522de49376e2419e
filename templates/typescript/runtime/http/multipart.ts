import { decodeBy } from "../decoding.js";
import { define, pointer } from "../values.js";
import { asUpload, isUpload, undeclaredType } from "./bodies.js";
import { claims, onlyText, readGroup, readUndeclared } from "./field-readers.js";
import { withUndeclared, writeField } from "./field-writers.js";
import type { Carrier, Content, Formats, HttpUpload, Texts } from "./formats.js";
import { checkedBy, Faults, hasMembers, memberOf, type Members, refuse } from "./judging.js";
import { coversType, parametersOf } from "./media-types.js";
import { type Bytes, fromLatin1, fromUtf8, joinBytes, type Pair, toUtf8 } from "./platform.js";
import type { Field } from "./tables.js";
import { addTo, cutAt, headerTexts, isHeaderText, objectJson, percentOf } from "./texts.js";

// @helper Part
interface Part extends HttpUpload {
  readonly name: string;
}

// @helper isFileField
function isFileField(field: Field): boolean {
  return field.style === "file" || field.style === "files";
}

// @helper standInFor
/** What the codec is shown in place of a file, or of several. Anything else is shown as it is. */
function standInFor(field: Field, value: unknown): unknown {
  if (Array.isArray(value)) return value.map((file) => standInFor(field, file));
  if (!isUpload(value)) return value;
  return field.isJudged ? fromLatin1(value.bytes) : "";
}

// @helper checkFileType
function checkFileType({ accepts }: Field, { contentType }: HttpUpload): void {
  if (contentType !== undefined && accepts?.every((pattern) => !coversType(pattern, contentType))) undeclaredType();
}

// @helper fileParts
function fileParts(field: Field, value: unknown): Part[] {
  const files: unknown[] = value === undefined || value === null ? [] : field.style === "files" && Array.isArray(value) ? value : [value];
  if (field.required && files.length === 0) refuse("style", "cannot be sent without a file");
  return files.map(asUpload).map((file) => {
    checkFileType(field, file);
    const contentType = file.contentType ?? field.contentType ?? "application/octet-stream";
    if (!isHeaderText(contentType)) undeclaredType();
    return { name: field.name, bytes: file.bytes, filename: file.filename ?? field.name, contentType };
  });
}

// @helper quotedName
function quotedName(name: string): string {
  return '"' + name.replaceAll("\\", "\\\\").replace(/[\x22\r\n]/g, percentOf) + '"';
}

// @helper partBytes
function partBytes({ name, filename, contentType, bytes }: Part): Uint8Array {
  const file = filename === undefined ? "" : `; filename=${quotedName(filename)}`;
  const type = contentType ? `Content-Type: ${contentType}\r\n` : "";
  return joinBytes([toUtf8(`Content-Disposition: form-data; name=${quotedName(name)}${file}\r\n${type}\r\n`), bytes]);
}

// @helper freeBoundary
function freeBoundary(parts: readonly Uint8Array[]): string {
  const texts = parts.map(fromLatin1);
  for (;;) {
    const boundary = `samewise-${Math.random().toString(36).slice(2)}`;
    if (!texts.some((text) => text.includes(boundary))) return boundary;
  }
}

// @helper writeMultipart
export function writeMultipart({ payload, media }: Carrier, value: unknown, formats: Formats): Content {
  const shown = hasMembers(value) ? { ...value } : value;
  for (const field of media.fields?.filter(isFileField) ?? []) {
    const files = memberOf(value, field.name);
    if (files !== undefined) define(shown as Members, field.name, standInFor(field, files));
  }
  const form = checkedBy((payload.judge ?? payload.entry)!, shown);
  const faults = new Faults();
  const parts = withUndeclared(media.fields, media.rest, form).flatMap((field) => {
    const step = (): Part[] => {
      const member = memberOf(form, field.name);
      if (isFileField(field)) return member === undefined ? [] : fileParts(field, memberOf(value, field.name));
      return writeField(field, member, "other", formats).map(([name, text]) => ({ name, bytes: toUtf8(text), contentType: field.contentType }));
    };
    return faults.attempt(pointer("", field.name), step)?.map(partBytes) ?? [];
  });
  faults.settle();
  const boundary = freeBoundary(parts);
  const chunks = parts.flatMap((part) => [toUtf8(`--${boundary}\r\n`), part, toUtf8("\r\n")]);
  return { contentType: `${media.contentType}; boundary=${boundary}`, bytes: joinBytes([...chunks, toUtf8(`--${boundary}--\r\n`)]) };
}

// @helper notMultipart
function notMultipart(): never {
  return refuse("syntax", "is not a well-formed multipart body");
}

// @helper MAX_PART_HEAD
const MAX_PART_HEAD = 65_536;

// @helper parsePart
/** A part, from its bytes and from the same as Latin-1. */
function parsePart(bytes: Bytes, text: string): Part {
  const blank = text.indexOf("\r\n\r\n");
  const end = blank < 0 && text.endsWith("\r\n") ? text.length - 2 : blank;
  if (end < 0 || end > MAX_PART_HEAD) notMultipart();
  const lines = (fromUtf8(bytes.subarray(0, end)) ?? notMultipart()).split("\r\n");
  const headers = headerTexts(lines.map((line): Pair => cutAt(line, ":")));
  const disposition = parametersOf(headers.get("content-disposition")?.[0] ?? "");
  const [name, path] = ["name", "filename"].map((key) => disposition.get(key)?.replace(/%(?:22|0D|0A)/g, decodeURIComponent));
  const filename = path?.split(/[\\/]/).pop();
  return { name: name ?? notMultipart(), filename, contentType: headers.get("content-type")?.[0], bytes: bytes.subarray(end + 4) };
}

// @helper parseParts
function parseParts({ contentType, bytes }: Content): Part[] {
  const delimiter = `\r\n--${parametersOf(contentType).get("boundary") || notMultipart()}`;
  // The first delimiter need not follow a line. So each offset in the text is 2 past that in the bytes.
  const text = `\r\n${fromLatin1(bytes)}`;
  const ending = /--|[ \t]*\r\n/y;
  const parts: Part[] = [];
  let start: number | undefined;
  for (let at = text.indexOf(delimiter); at >= 0; at = text.indexOf(delimiter, at + delimiter.length)) {
    ending.lastIndex = at + delimiter.length;
    const found = ending.exec(text);
    if (!found) continue;
    if (start !== undefined) parts.push(parsePart(bytes.subarray(start - 2, at - 2), text.slice(start, at)));
    if (found[0] === "--") return parts;
    start = ending.lastIndex;
  }
  return notMultipart();
}

// @helper readMultipart
export function readMultipart({ payload, media: { fields = [], rest } }: Carrier, content: Content, defaults: boolean, formats: Formats): unknown {
  const fileFields = fields.filter(isFileField);
  const textFields = fields.filter((field) => !isFileField(field));
  const uploads = new Map<string, HttpUpload[]>();
  const texts: Texts = new Map();
  for (const { name, ...part } of parseParts(content)) {
    if (fileFields.some((field) => field.name === name)) addTo(uploads, name, part);
    // Half a surrogate pair stands for bytes that are not UTF-8, and is refused at its own member.
    else if (part.filename === undefined || textFields.some((field) => claims(field, name))) addTo(texts, name, fromUtf8(part.bytes) ?? "\ud800");
  }
  const faults = new Faults();
  const members = [...readGroup(textFields, texts, "other", formats, faults, ""), ...readUndeclared(fields, rest, texts, formats, faults, "")];
  const files = fileFields.flatMap((field) => {
    const own = uploads.get(field.name);
    const step = (given: HttpUpload[]): unknown => {
      const value = field.style === "files" ? given : onlyText(given);
      for (const file of given) checkFileType(field, file);
      return value;
    };
    return own ? { field, value: faults.attempt(pointer("", field.name), () => step(own)) } : [];
  });
  faults.settle();
  const standIns = files.map(({ field, value }): Pair => [field.name, JSON.stringify(standInFor(field, value))]);
  if (payload.judge) decodeBy(payload.judge, objectJson([...members, ...standIns]));
  const form = payload.entry ? decodeBy(payload.entry, objectJson(members), defaults) : {};
  for (const { field, value } of files) define(form as Members, field.name, value);
  return form;
}
