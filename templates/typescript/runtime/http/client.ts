import { refusal, ValidationError } from "../values.js";
import { carrierOf } from "./bodies.js";
import { HttpFailure, type RawResponse, UnexpectedResponseError, withoutUrlSecrets } from "./client-errors.js";
import { type Credentials, type Proofs, type Secrets, writeCredentials } from "./credentials.js";
import { joinPairs } from "./field-writers.js";
import type { Formats, ItemParser } from "./formats.js";
import type { Members } from "./judging.js";
import { firstCarrier } from "./media-types.js";
import { answerFor, findAnswer, type Message, receiveResponse, sendRequest } from "./messages.js";
import { type Bytes, headersOf, type Pair, type Platform, readUpTo, web, type WebReader, type WebResponse, type WebSignal } from "./platform.js";
import type { Route } from "./tables.js";
import { cutAt, headerTexts, isHeaderText, percentDecoded } from "./texts.js";

// @helper FetchInit
/** What a client gives to `fetch`. It can be sent again, as a retry does. */
export interface FetchInit {
  method: string;
  headers: Pair[];
  body: Bytes | null;
  redirect: "manual";
  signal: Platform<"AbortSignal", WebSignal>;
}

// @helper HttpSettings
/** What can be set for a client, and again for one call. */
export interface HttpSettings {
  /** What goes before an operation's path. For a webhook it is the whole URL. Default: the document's server. */
  readonly baseUrl?: string;
  /** Further headers. A parameter of the same name replaces one. */
  readonly headers?: { readonly [name: string]: string };
  /** The limit on a whole exchange, or on the wait for a stream's headers. Default: 30,000. */
  readonly timeoutMs?: number;
  /** The limit on a response's body, or on one item of a stream. Default: 64 MiB. */
  readonly maxBytes?: number;
  /** The transport, which is where retries go. Default: the global `fetch`. */
  readonly fetch?: (url: string, init: FetchInit) => Promise<WebResponse>;
}

// @helper HttpCallOptions
export interface HttpCallOptions extends HttpSettings {
  /** Cancels the call, or its stream. */
  readonly signal?: WebSignal | undefined;
}

// @helper Outgoing
interface Outgoing {
  url: string;
  method: string;
  headers: Pair[];
  body: Bytes | null;
}

// @helper outgoingHeaders
/** Of two with one name the later counts, but cookies are joined. */
function outgoingHeaders(route: Route, settings: HttpSettings, own: readonly Pair[], proofs: Proofs): Pair[] {
  const headers = new Map<string, string>(route.accept ? [["accept", route.accept]] : []);
  const cookies: Pair[] = proofs.cookie.length > 0 ? [["cookie", joinPairs(proofs.cookie, "; ")]] : [];
  for (const [given, text] of [...Object.entries(settings.headers ?? {}), ...own, ...proofs.header, ...cookies]) {
    const name = given.toLowerCase();
    // The platform's own error would quote the text.
    if (!isHeaderText(text)) throw new TypeError(`the header ${name} holds a character that cannot be sent`);
    headers.set(name, name === "cookie" && headers.has(name) ? `${headers.get(name)}; ${text}` : text);
  }
  return [...headers].filter(([name]) => !/^(?:content-length|transfer-encoding|connection|host)$/.test(name));
}

// @helper isPublicHeader
/** Whether it follows a redirect to another origin. Any other may hold a secret. */
function isPublicHeader([name]: Pair): boolean {
  return /^(?:accept(?:-language)?|content-(?:type|encoding)|range|idempotency-key|if-(?:range|(?:none-)?match|(?:un)?modified-since))$/.test(name);
}

// @helper plainPair
/** One text for every spelling of a query's pair. */
function plainPair(pair: string): string {
  return (percentDecoded(pair) ?? pair).replace(/\+/g, " ");
}

// @helper follow
/** Sends a request, and follows the redirects that the route does not declare. */
async function follow(route: Route, request: Outgoing, proofs: Proofs, send: (request: Outgoing) => Promise<WebResponse>): Promise<WebResponse> {
  const keys = proofs.query.map((pair) => pair.join("="));
  let hasLeft = false;
  for (let hops = 0; ; hops++) {
    const response = await send(request);
    const { status } = response;
    const location = response.headers.get("location");
    const answer = findAnswer(route, status);
    if (!location || ![301, 302, 303, 307, 308].includes(status) || (answer && answer.most - answer.least < 100)) return response;
    response.body?.getReader().cancel().catch(() => {});
    const url = new web.URL(location, request.url);
    const schemes = request.url.startsWith("https:") ? /^https:/ : /^https?:/;
    if (hops === 10 || !schemes.test(url.href)) throw new TypeError(`${route.name} was redirected too often, away from HTTP, or from https to http`);
    hasLeft ||= url.origin !== new web.URL(request.url).origin;
    if (hasLeft) request.headers = request.headers.filter(isPublicHeader);
    // A server may have copied the query, with its keys, into the Location.
    const others = url.search.slice(1).split("&").filter((pair) => pair && !keys.map(plainPair).includes(plainPair(pair)));
    if (keys.length > 0) url.search = [...others, ...(hasLeft ? [] : keys)].join("&");
    if (status === 303 ? request.method !== "HEAD" : status < 303 && request.method === "POST") [request.method, request.body] = ["GET", null];
    if (!request.body) request.headers = request.headers.filter(([name]) => name !== "content-type");
    request.url = url.href;
  }
}

// @helper Exchange
/** The life of one call. It ends when its response is read, its time is up, or its caller cancels it. */
class Exchange {
  readonly #controller = new web.AbortController();
  readonly #outer: WebSignal | undefined;
  readonly #timer: unknown;
  readonly #cancel = (): void => this.#controller.abort(this.#outer?.reason);
  readonly signal: WebSignal = this.#controller.signal;

  constructor(name: string, { timeoutMs = 30_000, signal }: HttpCallOptions) {
    const expire = (): void => this.#controller.abort(new web.DOMException(`${name} timed out after ${timeoutMs} ms`, "TimeoutError"));
    this.#timer = web.setTimeout(expire, Math.min(timeoutMs, 2 ** 31 - 1));
    this.#outer = signal;
    signal?.addEventListener("abort", this.#cancel);
    if (signal?.aborted) this.#cancel();
  }

  /** Takes a step, but waits for it only while the call lasts, even if the step ignores the signal. */
  within<T>(step: () => Promise<T>): Promise<T> {
    const { signal } = this;
    return new Promise((resolve, reject) => {
      const stop = (): void => reject(signal.reason);
      if (signal.aborted) return stop();
      signal.addEventListener("abort", stop);
      step().then(resolve, reject).finally(() => signal.removeEventListener("abort", stop));
    });
  }

  stopClock(): void {
    web.clearTimeout(this.#timer);
  }

  end(reader: WebReader | undefined): void {
    this.stopClock();
    this.#outer?.removeEventListener("abort", this.#cancel);
    reader?.cancel().catch(() => {});
  }
}

// @helper unexpectedIn
function unexpectedIn(route: Route, raw: RawResponse, error: unknown): unknown {
  return error instanceof ValidationError ? new UnexpectedResponseError(route.name, raw, error) : error;
}

// @helper streamedItems
async function* streamedItems(route: Route, raw: RawResponse, parser: ItemParser, reader: WebReader | undefined, exchange: Exchange): AsyncGenerator<unknown, void, undefined> {
  try {
    for (;;) {
      const chunk = reader && (await exchange.within(() => reader.read())).value;
      yield* parser.push(chunk);
      if (!chunk || parser.isDone) return;
    }
  } catch (error) {
    throw unexpectedIn(route, raw, error);
  } finally {
    exchange.end(reader);
  }
}

// @helper replyOf
/** The reply of a success. It throws for any other response. */
async function replyOf(route: Route, response: WebResponse, formats: Formats, maxBytes: number, exchange: Exchange): Promise<Members> {
  const { status } = response;
  const raw = { status, headers: headersOf(response), bytes: new Uint8Array() as Bytes };
  const reader = response.body?.getReader();
  const texts = headerTexts(raw.headers);
  // fetch has undone these codings, and has left their header.
  if (/^(?:(?:x-)?gzip|deflate|br|zstd|[, ])*$/i.test(texts.get("content-encoding")?.join() ?? "")) texts.delete("content-encoding");
  const isSuccess = status < 400 && findAnswer(route, status)?.isSuccess;
  let items: AsyncIterable<unknown> | undefined;
  try {
    const carrier = isSuccess && carrierOf(answerFor(route, status).payloads, texts, raw.bytes, true);
    const parser = typeof carrier === "object" && formats.itemParsers?.[carrier.media.format]?.(carrier, false, maxBytes);
    if (!parser) raw.bytes = await exchange.within(() => readUpTo(reader, maxBytes));
    if (raw.bytes.length > maxBytes) throw refusal("limit", `is larger than ${maxBytes} bytes`, "/body");
    const answer = answerFor(route, status);
    const { value, payload } = receiveResponse(answer, texts, raw.bytes, formats);
    if (payload && answer.payloads?.[1]) value["media"] = payload.media[0].contentType;
    if (!isSuccess) throw new HttpFailure(route.name, raw, value);
    if (parser) value["body"] = items = streamedItems(route, raw, parser, reader, exchange);
    return { status, ...value, raw };
  } catch (error) {
    throw unexpectedIn(route, raw, error);
  } finally {
    if (items) exchange.stopClock();
    else exchange.end(reader);
  }
}

// @helper Caller
/** What every client is made of. Its settings are private, so that a log of it shows no credential. */
export class Caller {
  readonly #settings: HttpSettings & { readonly credentials?: object };
  readonly #baseUrl: string;
  readonly #isWebhooks: boolean;

  constructor(settings: HttpSettings & { readonly credentials?: object }, baseUrl: string, isWebhooks = false) {
    this.#settings = settings;
    this.#baseUrl = baseUrl;
    this.#isWebhooks = isWebhooks;
  }

  /** Makes a call, and gives the reply of a success. The operations' own functions are the way to use it. */
  async send<Reply>(route: Route, formats: Formats, call: object, options: HttpCallOptions = {}, payload = 0): Promise<Reply> {
    // An option that is undefined must not undo the client's own, least of all its baseUrl.
    const given: HttpCallOptions = Object.fromEntries(Object.entries(options).filter(([, value]) => value !== undefined));
    const settings = { ...this.#settings, ...given, headers: { ...this.#settings.headers, ...options.headers } };
    const message = sendRequest(route, call as Members, firstCarrier(route.payloads?.[payload]), formats);
    const exchange = new Exchange(route.name, settings);
    let response: WebResponse;
    try {
      response = await exchange.within(() => this.#transmit(route, message, settings, exchange.signal));
    } catch (error) {
      exchange.end(undefined);
      throw error;
    }
    return (await replyOf(route, response, formats, settings.maxBytes ?? 2 ** 26, exchange)) as Reply;
  }

  async #transmit(route: Route, message: Message & { target: string }, settings: HttpSettings, signal: WebSignal): Promise<WebResponse> {
    const base = settings.baseUrl ?? route.server ?? this.#baseUrl;
    if (!base && settings.baseUrl === undefined) throw new TypeError("the document names no server, so the client needs a baseUrl");
    const proofs = await writeCredentials(route, (this.#settings.credentials ?? {}) as Secrets<Credentials>);
    const [start, fixed] = cutAt(cutAt(base, "#")[0], "?");
    const [path, search] = cutAt(message.target, "?");
    const query = [fixed, search, joinPairs(proofs.query, "&")].filter(Boolean).join("&");
    const headers = outgoingHeaders(route, settings, message.headers, proofs);
    const transport = settings.fetch ?? web.fetch;
    try {
      const url = new web.URL((this.#isWebhooks ? start : start.replace(/\/$/, "") + path) + (query && `?${query}`), web.location?.href).href;
      const request = { url, method: route.method, headers, body: message.bytes ?? null };
      return await follow(route, request, proofs, ({ url, ...init }) => transport(url, { ...init, redirect: "manual", signal } as FetchInit));
    } catch (error) {
      throw /[?@]/.test(base) || proofs.query.length > 0 ? withoutUrlSecrets(error) : error;
    }
  }
}
