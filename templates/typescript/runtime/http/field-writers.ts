import { compareText, pointer } from "../values.js";
import type { Formats, Place } from "./formats.js";
import { type Faults, hasMembers, jsonOf, memberOf, type Members, refuse } from "./judging.js";
import type { Pair } from "./platform.js";
import type { Field, Outline } from "./tables.js";
import { isHeaderText, outlineAt, outlineOf, percentEncoded, scalarText, splitBy, takesMember } from "./texts.js";

// @helper cannotCarry
function cannotCarry(what: string): never {
  return refuse("style", `cannot be sent, as its style cannot carry ${what}`);
}

// @helper wireName
function wireName(field: Field, name: string = field.name): string {
  return field.isRaw ? name : percentEncoded(name);
}

// @helper wireText
/** A scalar as it goes on the wire, where a receiver splits at these delimiters. */
function wireText(field: Field, value: unknown, place: Place, delimiters = ""): string {
  const text = field.isRaw ? scalarText(value) : percentEncoded(scalarText(value), field.keeps);
  if (place !== "other" && (!isHeaderText(text) || (place === "cookie" && text.includes(";")))) cannotCarry("such characters");
  for (const delimiter of delimiters) if (splitBy(field, text, delimiter).length > 1) cannotCarry("its own delimiter");
  return text;
}

// @helper isLeftOut
function isLeftOut(value: unknown): boolean {
  if (Array.isArray(value)) return value.length === 0;
  return hasMembers(value) ? Object.values(value).every((member) => member === null) : value === null;
}

// @helper inOrder
/** The members that are not null: the declared ones in their order, then the others by their keys. */
function inOrder(outline: Outline, value: Members): [string, unknown][] {
  if (!outline.rest) cannotCarry("an object here");
  const keys = new Set([...(outline.members ?? []).map((member) => member.key), ...Object.keys(value).sort(compareText)]);
  return [...keys].map((key): [string, unknown] => [key, memberOf(value, key) ?? null]).filter(([, member]) => member !== null);
}

// @helper itemTexts
/** The text of each item. The first of `inner` joins the items of an item, and no leaf may hold one of `all`. */
function itemTexts(field: Field, outline: Outline, items: unknown[], place: Place, inner: string, all: string): string[] {
  if (!outline.items || items.length === 0) cannotCarry("this array");
  return items.map((item, index) => {
    if (!inner || !Array.isArray(item)) return wireText(field, item, place, all);
    return joinedBy(field, itemTexts(field, outlineAt(outline, index), item, place, inner.slice(1), all), inner);
  });
}

// @helper joinedBy
function joinedBy(field: Field, texts: string[], [delimiter = ","]: string): string {
  return texts.join(delimiter === "," ? delimiter : wireName(field, delimiter));
}

// @helper memberPairs
function memberPairs(field: Field, value: Members, place: Place, delimiters: string): Pair[] {
  const inKey = field.explode && place !== "other" && field.isRaw ? `${delimiters}=` : delimiters;
  return inOrder(outlineOf(field), value).map(([key, member]) => [wireText(field, key, place, inKey), wireText(field, member, place, delimiters)]);
}

// @helper writeSimple
export function writeSimple(field: Field, value: unknown, place: Place): Pair[] {
  if (isLeftOut(value)) return [];
  const { delimiters = "," } = field;
  const outline = outlineOf(field);
  let texts: string[];
  if (Array.isArray(value)) {
    texts = itemTexts(field, outline, value, place, delimiters.slice(1), delimiters);
  } else if (hasMembers(value)) {
    if (outline.items) cannotCarry("an object where an array may be");
    texts = memberPairs(field, value, place, delimiters).flatMap((pair) => (field.explode ? pair.join("=") : pair));
  } else {
    texts = [wireText(field, value, place)];
  }
  return [[wireName(field), joinedBy(field, texts, delimiters)]];
}

// @helper writeForm
export function writeForm(field: Field, value: unknown, place: Place): Pair[] {
  if (field.explode && !isLeftOut(value)) {
    const inner = field.delimiters?.slice(1) ?? "";
    if (Array.isArray(value)) return itemTexts(field, outlineOf(field), value, place, inner, inner).map((text) => [wireName(field), text]);
    if (hasMembers(value)) {
      if (Object.keys(value).some((key) => value[key] !== null && !takesMember(field, key))) cannotCarry("one of its members");
      return memberPairs(field, value, place, "");
    }
  }
  return writeSimple(field, value, place);
}

// @helper writeMatrix
export function writeMatrix(field: Field, value: unknown, place: Place): Pair[] {
  const pairs = writeForm(field, value, place).map(([name, text]) => (text ? `${name}=${text}` : name));
  return pairs.length > 0 ? [[field.name, pairs.join(";")]] : [];
}

// @helper writeLines
export function writeLines(field: Field, value: unknown, place: Place): Pair[] {
  if (isLeftOut(value)) return [];
  const texts = Array.isArray(value) ? itemTexts(field, outlineOf(field), value, place, "", "") : [wireText(field, value, place)];
  return texts.map((text) => [field.name, text]);
}

// @helper writeDeep
export function writeDeep(field: Field, whole: unknown, place: Place): Pair[] {
  function pairsOf(name: string, outline: Outline, value: unknown): Pair[] {
    if (isLeftOut(value)) return [];
    if (Array.isArray(value)) {
      if (!outline.items) cannotCarry("an array here");
      return value.flatMap((item, index) => {
        const pairs = pairsOf(`${name}[${index}]`, outlineAt(outline, index), item);
        return pairs.length > 0 ? pairs : cannotCarry("an empty item");
      });
    }
    if (!hasMembers(value)) return [[wireName(field, name), wireText(field, value, place)]];
    return inOrder(outline, value).flatMap(([key, member]) => {
      if (!/^[^[\]]+$/.test(key)) cannotCarry("one of its keys");
      return pairsOf(`${name}[${key}]`, outlineAt(outline, key), member);
    });
  }
  return pairsOf(field.name, outlineOf(field), whole);
}

// @helper writeJsonField
export function writeJsonField(field: Field, value: unknown, place: Place): Pair[] {
  return [[wireName(field), wireText(field, jsonOf(value), place)]];
}

// @helper writeJsonItems
export function writeJsonItems(field: Field, value: unknown, place: Place): Pair[] {
  if (value === null) return [];
  return Array.isArray(value) ? value.flatMap((item) => writeJsonField(field, item, place)) : cannotCarry("anything but an array");
}

// @helper writeField
/** The pairs of a field, which are none if it is absent or left out. */
export function writeField(field: Field, value: unknown, place: Place, formats: Formats): Pair[] {
  if (value === undefined) return [];
  const pairs = formats.fieldWriters![field.style]!(field, value, place);
  if (field.required && pairs.length === 0) cannotCarry("a required value that is null or empty");
  return pairs;
}

// @helper writeGroup
/** The pairs of an object's fields. The errors of each go to `faults`, under the path of the object. */
export function writeGroup(fields: readonly Field[] | undefined, group: unknown, place: Place, formats: Formats, faults: Faults, path: string): Pair[] {
  return (fields ?? []).flatMap((field) => faults.attempt(pointer(path, field.name), () => writeField(field, memberOf(group, field.name), place, formats)) ?? []);
}

// @helper withUndeclared
/** The fields of a form, and after them one for each of its undeclared members. */
export function withUndeclared(fields: readonly Field[] | undefined, rest: Field | undefined, form: unknown): Field[] {
  const declared = fields ?? [];
  if (!hasMembers(form)) return refuse("style", "must be an object to be sent as a form");
  const others = Object.keys(form).filter((key) => !declared.some((field) => field.name === key));
  return [...declared, ...(rest ? others.sort(compareText).map((name) => ({ ...rest, name })) : [])];
}

// @helper joinPairs
export function joinPairs(pairs: readonly Pair[], separator: string): string {
  return pairs.map((pair) => pair.join("=")).join(separator);
}
