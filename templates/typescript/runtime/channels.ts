import type { Codec } from "./codec.js";
import { ValidationError, type Violation } from "./values.js";

// @helper decode encode
declare const TextEncoder: new () => { encode(text: string): Uint8Array };
declare const TextDecoder: new (label: string, options: { fatal: boolean; ignoreBOM: boolean }) => { decode(bytes: Uint8Array): string };

/** Bytes, text that stands for its UTF-8, or null. */
export type Bytes = Uint8Array | string | null | undefined;
type HeaderMap = { readonly [name: string]: Bytes | readonly Bytes[] };
/** Headers as a broker's client gives them: pairs, an object, or a list of objects. One whose value is null is absent. */
export type ChannelHeaders = Iterable<readonly [string, Bytes] | HeaderMap> | HeaderMap | null | undefined;
type Pairs = [name: string, value: Uint8Array][];

/** A message as a broker's client takes it. */
export interface ChannelRecord {
  readonly headers: Pairs;
  readonly value: Uint8Array | null;
  readonly key: Uint8Array | null;
  /** Empty where the contract names none. It is not among the headers. */
  readonly contentType: string;
}

/** A payload, a key or a parameter. `kinds` is what its text may spell besides a string; without it, it is JSON. */
interface Part {
  readonly codec: Pick<Codec<unknown>, "decode" | "encode">;
  readonly kinds?: string;
}

/** One message of a channel. A part that is absent stays bytes. It `isBare` if it declares no payload. */
interface Variant {
  readonly name: string;
  readonly title: string;
  readonly contentType: string;
  readonly payload?: Part;
  readonly key?: Part | undefined;
  readonly headers?: Part & { readonly declared: readonly (readonly [name: string, kinds: string])[]; readonly rest: string };
  readonly payloadTags?: readonly string[];
  readonly headerTags?: readonly string[];
  /** Members and headers that it declares, where tags may leave several messages. */
  readonly names?: readonly string[];
  readonly isBare?: boolean;
}

/** The messages of one channel, and how they are told apart. */
export interface Table {
  readonly payloadTag?: string;
  readonly headerTag?: string;
  readonly isKeyed?: boolean;
  readonly tombstoneKey?: Part;
  readonly keepsUnknown?: boolean;
  readonly variants: readonly Variant[];
}

interface Message {
  name: string;
  tag?: string;
  payload?: unknown;
  headers?: unknown;
  key?: unknown;
  otherHeaders?: ChannelHeaders;
}

/** The messages that a record's tags leave. `unknown` is a tag that names none. */
interface Choice {
  variants: readonly Variant[];
  isNamed: boolean;
  unknown?: { path: string; tag: string } | undefined;
}

function refusal(path: string, keyword: string, message: string): ValidationError {
  return new ValidationError([{ path, keyword, message }]);
}

function step(name: string): string {
  return `/${name.replaceAll("~", "~0").replaceAll("/", "~1")}`;
}

function moved(path: string, errors: readonly Violation[]): Violation[] {
  return errors.map((e) => ({ ...e, path: path + e.path, ...(e.causes && { causes: moved(path, e.causes) }) }));
}

/** Calls a codec, whose errors then start at the path. */
function at<T>(path: string, call: () => T): T {
  try {
    return call();
  } catch (error) {
    throw error instanceof ValidationError ? new ValidationError(moved(path, error.errors), error.truncated) : error;
  }
}

function toBytes(value: Bytes): Uint8Array | null {
  if (typeof value === "string") return new TextEncoder().encode(value);
  if (value == null || ArrayBuffer.isView(value)) return value ?? null;
  throw new TypeError("a header, a key or a value must be text or bytes");
}

/** The text, unless the bytes are not UTF-8. */
function textOf(data: Uint8Array, fatal = true): string | undefined {
  const decoder = new TextDecoder("utf-8", { fatal, ignoreBOM: true });
  try {
    return decoder.decode(data);
  } catch {
    return undefined;
  }
}

function isSpace(character: string): boolean {
  return character === " " || character === "\n" || character === "\r" || character === "\t";
}

/** Less JSON's white space, which is fewer characters than `trim` takes. */
function trimmed(text: string, start = 0, end = text.length): string {
  while (start < end && isSpace(text.charAt(start))) start++;
  while (start < end && isSpace(text.charAt(end - 1))) end--;
  return text.slice(start, end);
}

/**
 * The keys and values of an object, or the items of an array, as they are spelled.
 * There are none unless the first bracket closes at the end. A codec judges the rest.
 */
function split(text: string): string[] {
  const pieces: string[] = [];
  for (let i = 0, depth = 0, start = 1; i < text.length; i++) {
    const mark = text[i];
    if (mark === '"') for (i++; i < text.length && text[i] !== '"'; i++) i += text[i] === "\\" ? 1 : 0;
    else if (mark === "[" || mark === "{") depth++;
    else if (mark === "]" || mark === "}") depth--;
    if (depth === 0 || (depth === 1 && (mark === "," || mark === ":"))) {
      pieces.push(trimmed(text, start, i));
      start = i + 1;
    }
    if (depth === 0) return start === text.length ? pieces : [];
  }
  return [];
}

function unquoted(literal: string): string | undefined {
  try {
    return literal.startsWith('"') ? (JSON.parse(literal) as string) : undefined;
  } catch {
    return undefined;
  }
}

function membersOf(text: string): Map<string, string> {
  const members = new Map<string, string>();
  const pieces = text.startsWith("{") ? split(text) : [];
  for (let i = 1; i < pieces.length; i += 2) {
    const name = unquoted(pieces[i - 1] ?? "");
    if (name !== undefined) members.set(name, pieces[i] ?? "");
  }
  return members;
}

/** Text as the JSON that it spells, if that is of these kinds, or else as a string. */
function toJson(path: string, data: Uint8Array, kinds: string): string {
  const text = textOf(data);
  if (text === undefined) throw refusal(path, "syntax", "is not valid UTF-8");
  const bare = trimmed(text);
  const isSpelled =
    (kinds.includes("boolean") && (text === "true" || text === "false")) ||
    (kinds.includes("number") && /^-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][-+]?\d+)?$/.test(text)) ||
    (kinds.includes("array") && bare.startsWith("[") && split(bare).length > 0) ||
    (kinds.includes("object") && bare.startsWith("{") && split(bare).length > 0);
  return isSpelled ? text : JSON.stringify(text);
}

function pairsOf(headers: ChannelHeaders): Pairs {
  const pairs: Pairs = [];
  for (const item of !headers ? [] : Symbol.iterator in headers ? headers : [headers]) {
    for (const [name, values] of Array.isArray(item) ? [item as [string, Bytes]] : Object.entries(item as HeaderMap)) {
      for (const value of [values].flat().map(toBytes)) if (value) pairs.push([name, value]);
    }
  }
  return pairs;
}

function readPart(path: string, part: Part | undefined, data: Uint8Array): unknown {
  if (!part) return data;
  const text = part.kinds === undefined ? data : toJson(path, data, part.kinds);
  return at(path, () => part.codec.decode(text));
}

function writePart(path: string, part: Part | undefined, model: unknown): Uint8Array {
  if (!part) return toBytes(model as Bytes) ?? new Uint8Array();
  const text = at(path, () => part.codec.encode(model));
  if (part.kinds !== undefined && text === "null") throw refusal(path, "type", "is null, which text cannot hold");
  return new TextEncoder().encode(part.kinds === undefined ? text : (unquoted(text) ?? text));
}

function read(variant: Partial<Variant> & { name: string }, table: Table, record: ChannelRecord): Message {
  const payload = readPart("/payload", variant.payload, record.value ?? new Uint8Array());
  const message: Message = { name: variant.name, payload, otherHeaders: record.headers };
  if (variant.headers) {
    const { codec, declared, rest } = variant.headers;
    const kindsOf = (name: string) => declared.find(([own]) => own === name)?.[1];
    const last = new Map(record.headers.map((header) => [header[0], header]));
    const isHeld = (header: Pairs[number]) => last.get(header[0]) === header && (kindsOf(header[0]) ?? textOf(header[1])) !== undefined;
    const members = record.headers.filter(isHeld).map(
      ([name, data]) => `${JSON.stringify(name)}:${toJson(`/headers${step(name)}`, data, kindsOf(name) ?? rest)}`,
    );
    message.headers = at("/headers", () => codec.decode(`{${members.join(",")}}`));
    message.otherHeaders = record.headers.filter((header) => !isHeld(header));
  }
  if (record.key && table.isKeyed) message.key = readPart("/key", variant.key, record.key);
  return message;
}

function write(variant: Partial<Variant>, message: Message): ChannelRecord {
  const value = writePart("/payload", variant.payload, message.payload);
  const headers = pairsOf(message.otherHeaders);
  for (const [name, literal] of membersOf(at("/headers", () => variant.headers?.codec.encode(message.headers) ?? ""))) {
    if (literal !== "null") headers.push([name, new TextEncoder().encode(unquoted(literal) ?? literal)]);
  }
  const key = message.key == null ? null : writePart("/key", variant.key, message.key);
  return { headers, value, key, contentType: variant.contentType ?? "" };
}

function attempt(variant: Variant, table: Table, record: ChannelRecord): Message | ValidationError {
  try {
    return read(variant, table, record);
  } catch (error) {
    if (error instanceof ValidationError) return error;
    throw error;
  }
}

function payloadMembers({ value }: ChannelRecord): Map<string, string> {
  return membersOf(trimmed((value && textOf(value, false))?.replace(/^\uFEFF/, "") ?? ""));
}

/** The message that declares most of the record comes first. */
function likeliestFirst(variants: readonly Variant[], record: ChannelRecord): readonly Variant[] {
  if (variants.length < 2) return variants;
  const present = new Set([...payloadMembers(record).keys(), ...record.headers.map(([name]) => name)]);
  const count = ({ names = [] }: Variant) => names.filter((name) => present.has(name)).length;
  return [...variants].sort((a, b) => count(b) - count(a));
}

function choose(table: Table, record: ChannelRecord): Choice {
  const choice: Choice = { variants: table.variants, isNamed: false };
  function narrow(path: string, tag: string | undefined, tags: "payloadTags" | "headerTags"): void {
    if (tag === undefined) return;
    const named = choice.variants.filter((each) => each[tags]?.includes(tag));
    if (named.length > 0) {
      Object.assign(choice, { variants: named, isNamed: true, unknown: undefined });
    } else if (!choice.isNamed) {
      choice.variants = choice.variants.filter((each) => !each[tags]);
      choice.unknown ??= { path, tag };
    }
  }
  if (table.payloadTag) {
    narrow(`/payload${step(table.payloadTag)}`, unquoted(payloadMembers(record).get(table.payloadTag) ?? ""), "payloadTags");
  }
  // What is not JSON is no unknown message. Any codec can tell.
  const tagged = choice.unknown && table.variants.find((each) => each.payloadTags);
  const result = tagged && attempt(tagged, table, record);
  const first = result instanceof ValidationError ? result.errors[0] : undefined;
  if (first?.path === "/payload" && (first.keyword === "syntax" || first.keyword === "limit")) throw result;
  if (table.headerTag) {
    const data = new Map(record.headers).get(table.headerTag);
    narrow(`/headers${step(table.headerTag)}`, data && textOf(data), "headerTags");
  }
  if (record.value?.length && !choice.isNamed && table.variants.length > 1) choice.variants = choice.variants.filter((each) => !each.isBare);
  return choice;
}

/** A wrong payload is further off than wrong headers, and a wrong constant than a detail. */
function distance({ errors }: ValidationError): number {
  const far = errors.filter((e) => e.keyword === "const" || (e.keyword === "type" && e.path === "/payload"));
  return (errors[0]?.path.startsWith("/payload") ? 1e6 : 0) + 1000 * far.length + errors.length;
}

export function decode(table: Table, headers: ChannelHeaders, value: Bytes, key?: Bytes): unknown {
  const record = { headers: pairsOf(headers), value: toBytes(value), key: toBytes(key), contentType: "" };
  const { variants, isNamed, unknown } = choose(table, record);
  if (!record.value && table.isKeyed && !(isNamed && variants[0]?.isBare)) {
    return { name: "Tombstone", otherHeaders: record.headers, ...(record.key && { key: readPart("/key", table.tombstoneKey, record.key) }) };
  }
  let nearest: { title: string; error: ValidationError } | undefined;
  for (const variant of likeliestFirst(variants, record)) {
    const result = attempt(variant, table, record);
    if (!(result instanceof ValidationError)) return result;
    if (!nearest || distance(result) < distance(nearest.error)) nearest = { title: variant.title, error: result };
  }
  if (unknown && table.keepsUnknown) return { ...read({ name: "Unknown" }, table, record), tag: unknown.tag };
  if (unknown) throw refusal(unknown.path, "enum", "names none of the channel's messages");
  if (!nearest) throw refusal("", "oneOf", "is none of the channel's messages");
  if (variants.length === 1) throw nearest.error;
  const head = { path: "", keyword: "oneOf", message: `is none of the channel's messages; the nearest is ${nearest.title}` };
  throw new ValidationError([head, ...nearest.error.errors], nearest.error.truncated);
}

export function encode(table: Table, message: Message): ChannelRecord {
  if (message.name === "Tombstone" && table.isKeyed) return { ...write({ key: table.tombstoneKey }, message), value: null };
  const variant = table.variants.find((each) => each.name === message.name);
  if (!variant && !(message.name === "Unknown" && table.keepsUnknown)) throw new TypeError("the message is not one of this channel's");
  const record = write(variant ?? {}, message);
  if (variant) read(variant, table, record);
  const choice = choose(table, record);
  if (variant ? choice.variants.includes(variant) : choice.unknown) return record;
  throw refusal("", "oneOf", "would not be read as this message");
}

// @helper parameter
/** The value, if an address can hold it. */
export function parameter(name: string, value: string, forbidden: string, choices: readonly string[] = [], schema?: Part): string {
  if (choices.length > 0) {
    if (!choices.includes(value)) throw refusal(step(name), "enum", `must be one of ${choices.join(", ")}`);
  } else if (!value || value === "." || value === "..") {
    throw refusal(step(name), "address", "must not be empty, . or ..");
  } else if ([...value].some((c) => c < " " || c === "\x7f" || [...forbidden].includes(c))) {
    throw refusal(step(name), "address", `must not hold a control character or any of "${forbidden}"`);
  }
  if (schema) readPart(step(name), schema, new TextEncoder().encode(value));
  return value;
}
