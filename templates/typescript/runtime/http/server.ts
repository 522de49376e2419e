import { ValidationError, type Violation } from "../values.js";
import { writeItem } from "./bodies.js";
import { challengeOf, readCredentials } from "./credentials.js";
import type { Carrier, Formats } from "./formats.js";
import { type Members, refuse, under } from "./judging.js";
import { acceptedCarrier } from "./media-types.js";
import { answerFor, type Received, receiveRequest, sendResponse } from "./messages.js";
import { findRoute, type Routed } from "./paths.js";
import { headersOf, type Pair, type Platform, readUpTo, web, type WebRequest, type WebResponse } from "./platform.js";
import type { Route } from "./tables.js";
import { cutAt, headerTexts } from "./texts.js";

// @helper Filled
/** An object in which the members that have defaults are sure to be. */
export type Filled<T, Keys extends keyof T> = T & Required<Pick<T, Keys>>;

// @helper HttpContext
/** What a handler gets beside its call. */
export interface HttpContext<Credentials> {
  /** Those of the first requirement that the request meets. They are present, and nothing has verified them but `authenticate`. */
  readonly credentials: Credentials;
  /** Its body has been read. */
  readonly request: Platform<"Request", WebRequest>;
}

// @helper HttpProblem
/** The body of a refusal, as RFC 9457 has it. */
export interface HttpProblem {
  type: string;
  title: string;
  status: number;
  detail: string;
  errors: { pointer: string; detail: string; keyword: string }[];
}

// @helper ServerOptions
export interface ServerOptions<Credentials> {
  /** What comes before every path, such as `/v1`. */
  readonly prefix?: string;
  /** The limit on a request's body. Default: 10 MiB. */
  readonly maxBytes?: number;
  /** Verifies the credentials of an operation that takes any, before its body is read. Only `true` lets the request in. */
  readonly authenticate?: (
    attempt: HttpContext<Credentials> & { readonly operation: string; readonly scopes: readonly string[] },
  ) => true | 401 | 403 | Promise<true | 401 | 403>;
  /** Gives another body for a refusal. Default: the problem as `application/problem+json`. */
  readonly refusal?: (problem: HttpProblem) => { readonly contentType: string; readonly body: string | Uint8Array };
  /** Is told of what a handler throws, and of a reply that breaks the contract. Default: `console.error`. */
  readonly onError?: (error: unknown, operation: string) => void;
}

// @helper Server
export type Server = (request: Platform<"Request", WebRequest>) => Promise<Platform<"Response", WebResponse>>;

// @helper REFUSALS
const REFUSALS: { readonly [status: number]: [title: string, detail: string] } = {
  400: ["Bad Request", "The request breaks the contract."],
  401: ["Unauthorized", "The request has no credentials that are accepted."],
  403: ["Forbidden", "The credentials do not allow this operation."],
  404: ["Not Found", "No operation has this path."],
  405: ["Method Not Allowed", "No operation at this path has this method."],
  413: ["Content Too Large", "The body is larger than the limit."],
  415: ["Unsupported Media Type", "The operation does not take a body of this type or encoding."],
  422: ["Unprocessable Content", "The request breaks the contract."],
  500: ["Internal Server Error", "The server could not answer."],
  501: ["Not Implemented", "The server does not have this operation."],
};

// @helper streamOf
/** Checks and writes each item when the connection is ready for it. A bad item breaks the stream. */
function streamOf(carrier: Carrier, source: AsyncIterable<unknown> | Iterable<unknown>, formats: Formats, report: (error: unknown) => void): object {
  const items = Symbol.asyncIterator in source ? source[Symbol.asyncIterator]() : source[Symbol.iterator]();
  let [index, isOver] = [0, false];
  async function cancel(): Promise<void> {
    isOver = true;
    try {
      await items.return?.();
    } catch (error) {
      report(error);
    }
  }
  return new web.ReadableStream({
    cancel,
    async pull(controller) {
      try {
        const { done, value } = await items.next();
        if (isOver) return;
        if (done) controller.close();
        else controller.enqueue(writeItem(carrier, value, index++, formats));
      } catch (error) {
        report(error);
        await cancel();
        throw new Error("the stream broke off");
      }
    },
  }, { highWaterMark: 0 });
}

// @helper responseOf
/** Checks a handler's reply and writes it, or throws. */
function responseOf({ route, headers }: Routed, reply: Members, formats: Formats, report: (error: unknown) => void): Platform<"Response", WebResponse> {
  const status = reply["status"] as number;
  if (!Number.isInteger(status) || status < 200 || status > 599) under("/status", () => refuse("enum", "is not a final status"));
  const answer = answerFor(route, status);
  const payload = answer.payloads?.find(({ media }) => media[0].contentType === reply["media"]) ?? answer.payloads?.[0];
  const carrier = payload && acceptedCarrier(payload, headers.get("accept")?.join() ?? "");
  const isStream = carrier?.payload.kind === "stream";
  const message = sendResponse(answer, isStream ? { ...reply, body: [] } : reply, carrier, formats);
  const body = isStream ? streamOf(carrier, reply["body"] as Iterable<unknown>, formats, report) : message.bytes;
  const own = message.headers.filter(([name]) => !/^(?:transfer-encoding|connection)$/.test(name) && (name !== "content-length" || route.method === "HEAD"));
  if (isStream && !own.some(([name]) => name === "cache-control")) own.push(["cache-control", "no-cache"]);
  if (!isStream && message.bytes) own.push(["content-length", String(message.bytes.length)]);
  return new web.Response(body ?? null, { status, headers: own });
}

// @helper serve
/** A server for some routes, in the order in which they are tried. Each has a handler's name for each of its payloads. */
export function serve<Credentials>(endpoints: readonly (readonly [Route, ...string[]])[], formats: Formats, handlers: object, options: ServerOptions<Credentials>): Server {
  const names = new Map(endpoints.map(([route, ...own]) => [route, own]));
  const { maxBytes = 10 * 1024 * 1024, onError = (error, operation) => web.console.error(`${operation} failed:`, error) } = options;
  const prefix = (options.prefix ?? "").replace(/^\/?/, "/").replace(/\/$/, "");

  function refused(status: number, violations: readonly Violation[] = [], headers: Pair[] = []): Platform<"Response", WebResponse> {
    const [title, detail] = REFUSALS[status] ?? ["", ""];
    const errors = violations.map(({ path, message, keyword }) => ({ pointer: path, detail: message, keyword }));
    const problem = { type: "about:blank", title, status, detail, errors };
    const { contentType, body } = options.refusal?.(problem) ?? { contentType: "application/problem+json", body: JSON.stringify(problem) };
    return new web.Response(body, { status, headers: [...headers, ["content-type", contentType]] });
  }

  /** The call of a request, or the response that refuses it. */
  async function receive(request: WebRequest, routed: Routed): Promise<Received | { refusal: Platform<"Response", WebResponse> }> {
    if (Number(request.headers.get("content-length")) > maxBytes) return { refusal: refused(413) };
    const bytes = await readUpTo(request.body?.getReader(), maxBytes).catch(() => undefined);
    if (!bytes || bytes.length > maxBytes) return { refusal: refused(bytes ? 413 : 400) };
    try {
      return receiveRequest(routed, bytes, true, formats) ?? { refusal: refused(415) };
    } catch (error) {
      if (error instanceof ValidationError) return { refusal: refused(routed.route.refusalStatus ?? 400, error.errors) };
      throw error;
    }
  }

  async function answer(request: Platform<"Request", WebRequest>, routed: Routed, report: (error: unknown) => void): ReturnType<Server> {
    const { route } = routed;
    const found = readCredentials(routed);
    const context = { credentials: found?.credentials as Credentials, request };
    const { authenticate } = options;
    const verdict = found && (route.security && authenticate ? await authenticate({ ...context, operation: route.name, scopes: found.scopes }) : true);
    if (verdict !== true) return verdict === 403 ? refused(403) : refused(401, [], [["www-authenticate", challengeOf(route)]]);
    const received = await receive(request, routed);
    if ("refusal" in received) return received.refusal;
    const name = names.get(route)?.[received.payload ? route.payloads!.indexOf(received.payload) : 0];
    const handler = (handlers as Members)[name as string];
    if (typeof handler !== "function") return refused(501);
    return responseOf(routed, await handler.call(handlers, received.value, context), formats, report);
  }

  return async (request) => {
    const target = cutAt(request.url, "#")[0].replace(/^[^/]*\/\/[^/?]*/, "");
    const inner = target.slice(prefix.length).replace(/^(?=\?|$)/, "/");
    const routed = target.startsWith(prefix) ? findRoute(names.keys(), request.method, inner, headerTexts(headersOf(request))) : [];
    if (Array.isArray(routed)) return routed.length > 0 ? refused(405, [], [["allow", routed.join(", ")]]) : refused(404);
    const report = (error: unknown): void => onError(error, routed.route.name);
    try {
      return await answer(request, routed, report);
    } catch (error) {
      report(error);
      return refused(500);
    }
  };
}
