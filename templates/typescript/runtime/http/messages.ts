import { decodeBy } from "../decoding.js";
import { pointer } from "../values.js";
import { carrierOf, contentTypeOf, readBody, undeclaredType, writeBody } from "./bodies.js";
import { readField, readGroup, readUndeclared } from "./field-readers.js";
import { joinPairs, withUndeclared, writeField, writeGroup } from "./field-writers.js";
import type { Carrier, Content, Formats, Texts } from "./formats.js";
import { checkedBy, Faults, memberOf, type Members, refuse, under } from "./judging.js";
import { type Routed, writePath } from "./paths.js";
import type { Bytes, Pair } from "./platform.js";
import type { Answer, Field, Payload, Route } from "./tables.js";
import { cookieTexts, formTexts, objectJson } from "./texts.js";

// @helper Message
/** What a request and a response both have. Header names are in lower case. */
export interface Message {
  readonly headers: Pair[];
  readonly bytes: Bytes | undefined;
}

// @helper messageOf
function messageOf(pairs: readonly Pair[], content: Content | undefined): Message {
  const headers = pairs.map(([name, text]): Pair => [name.toLowerCase(), text]);
  if (!content) return { headers, bytes: undefined };
  return { headers: [...headers.filter(([name]) => name !== "content-type"), ["content-type", content.contentType]], bytes: content.bytes };
}

// @helper wholeQuery
/** The field that is all of the query as one text, if there is one. */
function wholeQuery({ query, queryRest }: Route): Field | undefined {
  return !queryRest && query?.[0]?.name === "" ? query[0] : undefined;
}

// @helper writeQuery
function writeQuery(route: Route, group: unknown, formats: Formats, faults: Faults): string {
  const { query, queryRest } = route;
  const whole = wholeQuery(route);
  if (whole) return faults.attempt("/query", () => writeField(whole, group, "other", formats)[0]?.[1]) ?? "";
  const fields = queryRest && group !== undefined ? faults.attempt("/query", () => withUndeclared(query, queryRest, group)) : query;
  return joinPairs(writeGroup(fields, group, "other", formats, faults, "/query"), "&");
}

// @helper sendRequest
/** Checks a call and writes it, or throws a ValidationError. */
export function sendRequest(route: Route, { body, ...given }: Members, carrier: Carrier | undefined, formats: Formats): Message & { target: string } {
  const faults = new Faults();
  const params = route.paramsEntry ? faults.attempt("", () => checkedBy(route.paramsEntry!, given)) : {};
  let target = "";
  let headers: Pair[] = [];
  if (params) {
    const path = writePath(route, memberOf(params, "path"), formats, faults);
    const search = [route.fixedQuery, writeQuery(route, memberOf(params, "query"), formats, faults)].filter(Boolean).join("&");
    target = search ? `${path}?${search}` : path;
    headers = writeGroup(route.header, memberOf(params, "header"), "header", formats, faults, "/header");
    const cookies = writeGroup(route.cookie, memberOf(params, "cookie"), "cookie", formats, faults, "/cookie");
    if (cookies.length > 0) headers.push(["cookie", joinPairs(cookies, "; ")]);
  }
  const content = faults.attempt("", () => writeBody(carrier, body, route.needsBody, formats));
  faults.settle();
  return { target, ...messageOf(headers, content) };
}

// @helper readQuery
function readQuery({ route, search, query }: Routed, formats: Formats, faults: Faults): string | undefined {
  const whole = wholeQuery(route);
  if (whole) return search ? faults.attempt("/query", () => readField(whole, new Map([["", [search.replaceAll("+", "%20")]]]), "other", formats)) : undefined;
  if (!route.query && !route.queryRest) return undefined;
  const texts = (route.queryRest ? faults.attempt("/query", () => formTexts(search, true)) : query) ?? new Map();
  return objectJson([...readGroup(route.query, texts, "other", formats, faults, "/query"), ...readUndeclared(route.query, route.queryRest, texts, formats, faults, "/query")]);
}

// @helper readParams
function readParams(routed: Routed, defaults: boolean, formats: Formats): unknown {
  const { route, path, headers } = routed;
  if (!route.paramsEntry) return {};
  const faults = new Faults();
  const cookieOf = (field: Field): [string, string | undefined] => [
    field.name,
    faults.attempt(pointer("/cookie", field.name), () => readField(field, cookieTexts(headers, field.isRaw), "cookie", formats)),
  ];
  const json = objectJson([
    ["path", route.path && objectJson(readGroup(route.path, path, "other", formats, faults, "/path"))],
    ["query", readQuery(routed, formats, faults)],
    ["header", route.header && objectJson(readGroup(route.header, headers, "header", formats, faults, "/header"))],
    ["cookie", route.cookie && objectJson(route.cookie.map(cookieOf))],
  ]);
  faults.settle();
  return decodeBy(route.paramsEntry, json, defaults);
}

// @helper Received
/** A call or a reply, and the payload that its body has. */
export interface Received {
  readonly value: Members;
  readonly payload: Payload | undefined;
}

// @helper receivedOf
function receivedOf(value: unknown, carrier: Carrier | "absent", body: unknown): Received {
  return carrier === "absent" ? { value: value as Members, payload: undefined } : { value: { ...(value as Members), body }, payload: carrier.payload };
}

// @helper receiveRequest
/** Reads a request's call, or throws a ValidationError. It gives nothing if the body's media type is not supported. */
export function receiveRequest(routed: Routed, bytes: Bytes, defaults: boolean, formats: Formats): Received | undefined {
  const { route, headers } = routed;
  const carrier = carrierOf(route.payloads, headers, bytes, false);
  if (carrier === "unsupported") return undefined;
  const faults = new Faults();
  const params = faults.attempt("", () => readParams(routed, defaults, formats));
  const body = faults.attempt("", () => readBody(carrier, { contentType: contentTypeOf(headers), bytes }, route.needsBody, defaults, formats));
  faults.settle();
  return receivedOf(params, carrier, body);
}

// @helper findAnswer
export function findAnswer(route: Route, status: number): Answer | undefined {
  return route.responses?.find(({ least, most }) => least <= status && status <= most);
}

// @helper answerFor
/** What is declared for a status, with no payloads if it cannot have a body. It throws a ValidationError if nothing is. */
export function answerFor(route: Route, status: number): Answer {
  const answer = findAnswer(route, status) ?? under("/status", () => refuse("enum", "is not a declared status"));
  return route.method === "HEAD" || status < 200 || [204, 205, 304].includes(status) ? { ...answer, payloads: [] } : answer;
}

// @helper sendResponse
/** Checks a reply and writes it, or throws a ValidationError. */
export function sendResponse({ headers, headersEntry }: Answer, { header = {}, body }: Members, carrier: Carrier | undefined, formats: Formats): Message {
  const faults = new Faults();
  const model = headersEntry && faults.attempt("/header", () => checkedBy(headersEntry, header));
  const pairs = writeGroup(headers, model, "header", formats, faults, "/header");
  const content = faults.attempt("", () => writeBody(carrier, body, true, formats));
  faults.settle();
  return messageOf(pairs, content);
}

// @helper readHeaders
function readHeaders({ headers, headersEntry }: Answer, texts: Texts, formats: Formats): Members {
  if (!headersEntry) return {};
  const faults = new Faults();
  const json = objectJson(readGroup(headers, texts, "header", formats, faults, ""));
  faults.settle();
  return { header: decodeBy(headersEntry, json) };
}

// @helper receiveResponse
/** Reads a response's reply, or throws a ValidationError. */
export function receiveResponse(answer: Answer, headers: Texts, bytes: Bytes, formats: Formats): Received {
  const faults = new Faults();
  const reply = faults.attempt("/header", () => readHeaders(answer, headers, formats));
  const found = carrierOf(answer.payloads, headers, bytes, true);
  const carrier = found === "unsupported" ? faults.attempt("/body", undeclaredType) : found;
  const content = { contentType: contentTypeOf(headers), bytes };
  const body = carrier && faults.attempt("", () => readBody(carrier, content, Boolean(answer.payloads?.length), false, formats));
  faults.settle();
  return receivedOf(reply, carrier ?? "absent", body);
}
