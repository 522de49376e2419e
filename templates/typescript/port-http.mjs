// Answers `send` and `receive` through a package's routes and its HTTP runtime.

/** JSON text that a package's writer copies as it is, since it passes for a Decimal. */
class Verbatim {
  constructor(literal) {
    this.literal = literal;
  }

  get [Symbol.toStringTag]() {
    return "samewise.Decimal";
  }
}

/** The texts directly inside well-formed JSON: an array's items, or an object's keys and values by turns. */
function partsOf(json) {
  const parts = [];
  let [depth, start] = [0, 0];
  for (let at = 0; at < json.length; at++) {
    const c = json[at];
    if (c === '"') {
      for (at++; json[at] !== '"'; at++) if (json[at] === "\\") at++;
    } else if (c === "{" || c === "[") {
      if (depth++ === 0) start = at + 1;
    } else if (c === "}" || c === "]" ? --depth === 0 : (c === "," || c === ":") && depth === 1) {
      parts.push(json.slice(start, at).trim());
      start = at + 1;
    }
  }
  return parts.filter(Boolean);
}

function membersOf(json) {
  const parts = partsOf(json);
  return new Map(parts.flatMap((part, at) => (at % 2 ? [] : [[JSON.parse(part), parts[at + 1]]])));
}

/** A string of bytes as a file. Anything else is left for the runtime to refuse. */
function uploadOf(json, contentType) {
  if (json[0] === "[") return partsOf(json).map((item) => uploadOf(item));
  if (json[0] !== '"') return json === "null" ? null : new Verbatim(json);
  const text = JSON.parse(json);
  return /[^\0-\xff]/.test(text) ? text : { bytes: Buffer.from(text, "latin1"), contentType };
}

const fileNames = (media) => (media.fields ?? []).filter(({ style }) => style === "file" || style === "files").map(({ name }) => name);

/** A call's body as a program would give it. */
function bodyOf({ payload, media }, json, contentType) {
  if (payload.kind === "bytes") return uploadOf(json, contentType);
  if (payload.kind === "stream" && json[0] === "[") return partsOf(json).map((item) => new Verbatim(item));
  const files = fileNames(media);
  if (files.length === 0 || json[0] !== "{") return new Verbatim(json);
  return Object.fromEntries([...membersOf(json)].map(([key, text]) => [key, files.includes(key) ? uploadOf(text) : new Verbatim(text)]));
}

function wireOf({ headers, bytes = new Uint8Array(), target }, http) {
  const body = http.fromUtf8(bytes);
  return { target, headers, ...(body === undefined ? { base64: Buffer.from(bytes).toString("base64") } : { body }) };
}

function send({ text, status, media }, route, { http, formats, parse }) {
  parse(text, Infinity);
  const json = text.replace(/^\ufeff/, "").trim();
  if (json[0] !== "{") http.refuse("type", "must be an object");
  const answer = status === undefined ? undefined : http.answerFor(route, status);
  const { payloads = [] } = answer ?? route;
  const faults = new http.Faults();
  const call = Object.create(null);
  let carrier = http.firstCarrier(payloads[0]);
  for (const [key, member] of membersOf(json)) {
    if (key === "body" && carrier) {
      if (media !== undefined) carrier = faults.attempt("/body", () => http.findCarrier(payloads, media) ?? http.undeclaredType());
      if (carrier) call.body = bodyOf(carrier, member, media);
    } else if (key !== "body" && (answer ? key === "header" && answer.headersEntry : route.paramsEntry)) {
      call[key] = new Verbatim(member);
    } else if (key === "body" || !/^\{\s*\}$/.test(member)) {
      faults.attempt("", () => http.refuse("additionalProperties", `must not have ${JSON.stringify(key)}`));
    }
  }
  const message = faults.attempt("", () => (answer ? http.sendResponse(answer, call, carrier, formats) : http.sendRequest(route, call, carrier, formats)));
  faults.settle();
  return { valid: true, http: { ...(answer ? { status } : { method: route.method }), ...wireOf(message, http) } };
}

/** A call or a reply as JSON text, with bytes as strings and with no empty groups. */
function textOf({ value, payload }, http, route) {
  const strings = (files) => (Array.isArray(files) ? files.map(strings) : http.fromLatin1(files.bytes));
  const isWhole = route && !route.queryRest && route.query?.[0]?.name === "";
  const isKept = ([key, group]) => key === "body" || (key === "query" && isWhole) || http.jsonOf(group) !== "{}";
  const call = Object.fromEntries(Object.entries(value).filter(isKept));
  if (payload?.kind === "bytes") call.body = strings(call.body);
  for (const name of payload ? fileNames(payload.media[0]) : []) {
    if (Object.hasOwn(call.body, name)) call.body[name] = strings(call.body[name]);
  }
  return http.jsonOf(call);
}

function receive({ http: message }, route, routes, { http, formats, ValidationError }) {
  const bytes = message.base64 === undefined ? Buffer.from(message.body ?? "") : Buffer.from(message.base64, "base64");
  const headers = http.headerTexts(message.headers ?? []);
  if (message.status !== undefined) {
    return { valid: true, text: textOf(http.receiveResponse(http.answerFor(route, message.status), headers, bytes, formats), http) };
  }
  const refused = (status, errors = []) => ({ valid: false, status, errors });
  const routed = http.findRoute(routes, message.method, message.target, headers);
  if (Array.isArray(routed)) return refused(routed.length > 0 ? 405 : 404);
  if (bytes.length > 10 * 1024 * 1024) return refused(413);
  try {
    const received = http.receiveRequest(routed, bytes, false, formats);
    return received ? { valid: true, entry: routed.route.name, text: textOf(received, http, routed.route) } : refused(415);
  } catch (error) {
    if (error instanceof ValidationError) return refused(routed.route.refusalStatus ?? 400, error.errors);
    throw error;
  }
}

/** The reply to a request. `wire` is the module that the port's builder adds to a package. */
export function exchange(request, wire) {
  const { op, entry, contract } = request;
  const routes = entry === undefined ? wire.api : [wire.api, wire.webhooks].find((own) => own.some(({ name }) => name === entry));
  const route = routes?.find(({ name }) => name === entry);
  if (!routes || (!route && (op === "send" || request.http?.status !== undefined))) return { unsupported: `${contract} has no operation ${entry}` };
  const { method, target, status } = request.http ?? {};
  if (op === "send" ? typeof request.text !== "string" : status === undefined && (typeof method !== "string" || typeof target !== "string")) {
    return { unsupported: `the request has no ${op === "send" ? "text" : "http message"}` };
  }
  try {
    return op === "send" ? send(request, route, wire) : receive(request, route, routes, wire);
  } catch (error) {
    if (error instanceof wire.ValidationError) return { valid: false, errors: error.errors, truncated: error.truncated || undefined };
    throw error;
  }
}
