import { isWellFormed } from "../text.js";
import { pointer } from "../values.js";
import type { Formats, Place, Texts } from "./formats.js";
import { type Faults, refuse } from "./judging.js";
import type { Pair } from "./platform.js";
import type { Field, Outline } from "./tables.js";
import { addTo, cutAt, mayBeScalar, objectJson, outlineAt, outlineOf, pairTexts, percentDecoded, scalarJson, splitBy, takesMember, trimBlanks, wellFormedJson } from "./texts.js";

// @helper notInStyle
function notInStyle(): never {
  return refuse("style", "is not written in the style that is declared for it");
}

// @helper onlyText
export function onlyText<T>(texts: readonly T[]): T {
  return texts.length === 1 ? (texts[0] as T) : refuse("type", "must be given only once");
}

// @helper plainText
function plainText(field: Field, text: string, place: Place): string {
  const plain = place === "header" ? trimBlanks(text) : field.isRaw ? text : percentDecoded(text);
  return plain !== undefined && isWellFormed(plain) ? plain : refuse("syntax", "is not well-encoded UTF-8");
}

// @helper textsOf
/** The texts under a field's own name, if there are any. */
function textsOf(field: Field, all: Texts, place: Place): string[] | undefined {
  const texts = all.get(place === "header" ? field.name.toLowerCase() : field.name)?.filter((text) => text || !field.allowEmpty);
  return texts?.length ? texts : undefined;
}

// @helper itemsJson
/** An array of texts. The first of `inner` splits an item that is an array too. */
function itemsJson(field: Field, outline: Outline, texts: readonly string[], place: Place, inner = ""): string {
  return `[${texts.map((text, index) => textJson(field, outlineAt(outline, index), text, place, inner)).join()}]`;
}

// @helper textJson
/** One text as an array, if it is one at the first of these delimiters, and else as a scalar. */
function textJson(field: Field, outline: Outline, text: string, place: Place, delimiters = ""): string {
  const items = delimiters && outline.items ? splitBy(field, text, delimiters.charAt(0)) : undefined;
  if (!items || (items.length === 1 && mayBeScalar(outline))) return scalarJson(outline, plainText(field, text, place));
  return text || outlineAt(outline, 0).string ? itemsJson(field, outline, items, place, delimiters.slice(1)) : "[]";
}

// @helper membersJson
function membersJson(field: Field, members: Iterable<[string, string[]]>, place: Place): string {
  return objectJson([...members].map(([key, texts]) => [key, textJson(field, outlineAt(outlineOf(field), key), onlyText(texts), place)]));
}

// @helper readSimple
export function readSimple(field: Field, all: Texts, place: Place): string | undefined {
  const texts = textsOf(field, all, place);
  if (!texts) return undefined;
  const { delimiters = "," } = field;
  const outline = outlineOf(field);
  const text = place === "header" && (outline.items || outline.rest) ? texts.join() : onlyText(texts);
  const parts = outline.rest && !outline.items ? splitBy(field, text, delimiters.charAt(0)) : undefined;
  if (!parts || (parts.length === 1 && mayBeScalar(outline))) return textJson(field, outline, text, place, delimiters);
  const members: Texts = new Map();
  for (let at = 0; text && at < parts.length; ) {
    const part = parts[at++] as string;
    if (field.explode ? !part.includes("=") : at === parts.length) notInStyle();
    const [key, member]: Pair = field.explode ? cutAt(part, "=") : [part, parts[at++] as string];
    addTo(members, plainText(field, key, place), member);
  }
  return membersJson(field, members, place);
}

// @helper readForm
export function readForm(field: Field, all: Texts, place: Place): string | undefined {
  if (!field.explode) return readSimple(field, all, place);
  const outline = outlineOf(field);
  const texts = textsOf(field, all, place);
  if (texts && (mayBeScalar(outline) || outline.items || !outline.rest)) return repeatedJson(field, outline, texts, place, field.delimiters?.slice(1));
  const members = outline.rest ? [...all].filter(([name]) => takesMember(field, name)) : [];
  return members.length > 0 ? membersJson(field, members, place) : undefined;
}

// @helper repeatedJson
/** The texts of one name are an array, unless there is one and a scalar is allowed. */
function repeatedJson(field: Field, outline: Outline, texts: readonly string[], place: Place, inner = ""): string {
  const isArray = outline.items && (texts.length > 1 || !mayBeScalar(outline));
  return isArray ? itemsJson(field, outline, texts, place, inner) : textJson(field, outline, onlyText(texts), place);
}

// @helper readMatrix
export function readMatrix(field: Field, all: Texts, place: Place): string {
  const pairs = pairTexts(onlyText(all.get(field.name) ?? []).split(";"), true);
  const isNamed = pairs.has(field.name) && !takesMember(field, field.name);
  for (const name of pairs.keys()) if (isNamed ? name !== field.name : !claims(field, name)) notInStyle();
  return readForm(field, pairs, place) ?? notInStyle();
}

// @helper readLines
export function readLines(field: Field, all: Texts, place: Place): string | undefined {
  const texts = textsOf(field, all, place);
  const outline = outlineOf(field);
  return texts && repeatedJson(field, outline, outline.items ? texts : texts.slice(0, 1), place);
}

// @helper readDeep
export function readDeep(field: Field, all: Texts, place: Place): string | undefined {
  /** Each branch is the steps that are left of a name, such as `[a][0]`, and the name's texts. */
  function jsonAt(outline: Outline, branches: [string, string[]][]): string {
    const bare = branches.find(([steps]) => !steps);
    if (bare) return branches.length === 1 ? repeatedJson(field, outline, bare[1], place) : notInStyle();
    const inner = new Map<string, [string, string[]][]>();
    for (const [steps, texts] of branches) {
      const [step, key = ""] = /^\[([^[\]]*)\]/.exec(steps) ?? notInStyle();
      addTo(inner, key, [steps.slice(step.length), texts]);
    }
    if (inner.has("")) {
      const [steps, texts] = branches[0] as [string, string[]];
      return outline.items && branches.length === 1 && steps === "[]" ? itemsJson(field, outline, texts, place) : notInStyle();
    }
    const keys = [...inner.keys()];
    if (outline.items && keys.every((key) => /^(?:0|[1-9]\d*)$/.test(key))) {
      const items = keys.map((_, index) => inner.get(String(index)) ?? notInStyle());
      return `[${items.map((item, index) => jsonAt(outlineAt(outline, index), item)).join()}]`;
    }
    return outline.rest ? objectJson([...inner].map(([key, member]) => [key, jsonAt(outlineAt(outline, key), member)])) : notInStyle();
  }
  const own = [...all].filter(([name]) => claims(field, name) && (name !== field.name || textsOf(field, all, place)));
  return own.length > 0 ? jsonAt(outlineOf(field), own.map(([name, texts]) => [name.slice(field.name.length), texts])) : undefined;
}

// @helper readJsonField
export function readJsonField(field: Field, all: Texts, place: Place): string | undefined {
  const texts = textsOf(field, all, place);
  return texts && wellFormedJson(plainText(field, onlyText(texts), place));
}

// @helper readJsonItems
export function readJsonItems(field: Field, all: Texts, place: Place): string | undefined {
  const texts = textsOf(field, all, place);
  return texts && `[${texts.map((text) => wellFormedJson(plainText(field, text, place))).join()}]`;
}

// @helper claims
/** Whether a pair of this name is for the field to read. */
export function claims(field: Field, name: string): boolean {
  if (name === field.name) return true;
  if (field.style === "deep") return name.startsWith(`${field.name}[`);
  return field.explode === true && outlineOf(field).rest !== undefined && takesMember(field, name);
}

// @helper readField
export function readField(field: Field, texts: Texts, place: Place, formats: Formats): string | undefined {
  return field.isUnread ? undefined : formats.fieldReaders![field.style]!(field, texts, place);
}

// @helper readGroup
/** Each field's key and JSON text. The errors of each go to `faults`, under the path of the group. */
export function readGroup(fields: readonly Field[] | undefined, texts: Texts, place: Place, formats: Formats, faults: Faults, path: string): [string, string | undefined][] {
  return (fields ?? []).map((field) => [field.name, faults.attempt(pointer(path, field.name), () => readField(field, texts, place, formats))]);
}

// @helper readUndeclared
/** As `readGroup`, for the names of a form that none of its fields claims. */
export function readUndeclared(fields: readonly Field[] | undefined, rest: Field | undefined, texts: Texts, formats: Formats, faults: Faults, path: string): [string, string | undefined][] {
  return [...texts].flatMap(([name, own]) => {
    if (!rest || rest.foreign?.includes(name) || fields?.some((field) => claims(field, name))) return [];
    return readGroup([{ ...rest, name }], new Map([[name, own]]), "other", formats, faults, path);
  });
}
