import { parse } from "../text.js";
import type { Texts } from "./formats.js";
import { hasMembers, jsonOf, refuse } from "./judging.js";
import type { Pair } from "./platform.js";
import type { Field, Outline } from "./tables.js";

// @helper outlineOf
export function outlineOf(field: Field): Outline {
  return field.outline ?? { string: true };
}

// @helper mayBeScalar
export function mayBeScalar(outline: Outline): boolean {
  return Boolean(outline.boolean || outline.integer || outline.string);
}

// @helper outlineAt
/** The outline of an item or member of a value that may have one. */
export function outlineAt(outline: Outline, step: string | number): Outline {
  if (typeof step === "number") return outline.prefix?.[step] ?? outline.items ?? {};
  return outline.members?.find((member) => member.key === step)?.outline ?? outline.rest ?? {};
}

// @helper takesMember
/** Whether a pair of this name belongs to an exploded object. */
export function takesMember(field: Field, name: string): boolean {
  const outline = outlineOf(field);
  if (field.foreign?.includes(name) || (name === field.name && (mayBeScalar(outline) || outline.items))) return false;
  if (outline.members?.some((member) => member.key === name)) return true;
  return field.isOpen === true && !field.foreign?.includes(cutAt(name, "[")[0]);
}

// @helper cutAt
/** What comes before and after the first separator. With none, all of the text comes before. */
export function cutAt(text: string, separator: string): Pair {
  const at = text.indexOf(separator);
  return at < 0 ? [text, ""] : [text.slice(0, at), text.slice(at + separator.length)];
}

// @helper trimBlanks
/** Drops spaces and tabs at both ends. `trim` drops more, and a pattern would take quadratic time. */
export function trimBlanks(text: string): string {
  let end = text.length;
  while (text[end - 1] === " " || text[end - 1] === "\t") end--;
  return text.slice(0, end).replace(/^[ \t]+/, "");
}

// @helper isHeaderText
export function isHeaderText(text: string): boolean {
  return !/[^\t -~]|^\s|\s$/.test(text);
}

// @helper percentOf
export function percentOf(character: string): string {
  return `%${character.charCodeAt(0).toString(16).toUpperCase().padStart(2, "0")}`;
}

// @helper percentEncoded
export function percentEncoded(text: string, keeps = ""): string {
  return text.replace(/%[\da-fA-F]{2}|[^\w.~-]/gu, (found) => {
    if (found.length === 3) return keeps.includes("%") ? found : `%25${found.slice(1)}`;
    if (found !== "%" && keeps.includes(found)) return found;
    return found < "\x80" ? percentOf(found) : encodeURIComponent(found);
  });
}

// @helper percentDecoded
/** It gives nothing for a broken `%XX`, or for bytes that are not UTF-8. */
export function percentDecoded(text: string): string | undefined {
  try {
    return decodeURIComponent(text);
  } catch {
    return undefined;
  }
}

// @helper splitBy
/** Splits text that is not yet decoded. An encoded comma is no delimiter, though any other is. */
export function splitBy(field: Field, text: string, delimiter: string): string[] {
  const isBare = field.isRaw || delimiter === ",";
  return (isBare ? text : text.replace(new RegExp(percentOf(delimiter), "gi"), delimiter)).split(delimiter);
}

// @helper scalarText
export function scalarText(value: unknown): string {
  if (typeof value === "string") return value;
  if (value === null || Array.isArray(value) || hasMembers(value)) refuse("style", "cannot be written as one text");
  const json = jsonOf(value);
  return json[0] === '"' ? JSON.parse(json) : json;
}

// @helper scalarJson
/** The JSON of a text, by the types that its schema allows. A number keeps its digits. */
export function scalarJson(outline: Outline, text: string): string {
  if (outline.boolean && (text === "true" || text === "false")) return text;
  const isNumber = outline.integer && /^-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?$/.test(text);
  return isNumber && (outline.number || !outline.string || !/[.eE]/.test(text)) ? wellFormedJson(text) : JSON.stringify(text);
}

// @helper wellFormedJson
/** Refuses text that is not one JSON value, so that it is safe to put inside another. */
export function wellFormedJson(text: string): string {
  parse(text, Infinity);
  return text.replace(/^\ufeff/, "");
}

// @helper objectJson
/** An object of the members that have JSON text. */
export function objectJson(members: readonly (readonly [key: string, json: string | undefined])[]): string {
  return `{${members.flatMap(([key, json]) => (json === undefined ? [] : `${JSON.stringify(key)}:${json}`)).join()}}`;
}

// @helper addTo
export function addTo<T>(groups: Map<string, T[]>, name: string, value: T): void {
  const known = groups.get(name);
  if (known) known.push(value);
  else groups.set(name, [value]);
}

// @helper headerTexts
export function headerTexts(headers: readonly Pair[]): Texts {
  const texts: Texts = new Map();
  for (const [name, text] of headers) addTo(texts, name.toLowerCase(), trimBlanks(text));
  return texts;
}

// @helper pairTexts
/** Takes `name=text` pairs apart. A name that cannot be decoded is passed over, unless it is strict. */
export function pairTexts(pairs: readonly string[], isStrict: boolean): Texts {
  const texts: Texts = new Map();
  for (const pair of pairs.filter(Boolean)) {
    const [encoded, text] = cutAt(pair, "=");
    const name = percentDecoded(encoded);
    if (name !== undefined) addTo(texts, name, text);
    else if (isStrict) refuse("syntax", "has a name that cannot be decoded");
  }
  return texts;
}

// @helper formTexts
export function formTexts(form: string, isStrict = false): Texts {
  return pairTexts(form.replaceAll("+", "%20").split("&"), isStrict);
}

// @helper cookieTexts
export function cookieTexts(headers: Texts, isRaw: boolean | undefined): Texts {
  const cookies = (headers.get("cookie") ?? []).flatMap((line) => line.split(";")).map(trimBlanks);
  if (!isRaw) return pairTexts(cookies, false);
  const texts: Texts = new Map();
  for (const cookie of cookies.filter(Boolean)) addTo(texts, ...cutAt(cookie, "="));
  return texts;
}
