// Calls office.yaml's server with no socket between, and prints what each scene shows.
import { inspect } from "node:util";
import * as api from "./office/index.js";

const baseUrl = "http://127.0.0.1/v1";
const path = { name: "a" };
const note = { text: "hi" };
const png = { bytes: new Uint8Array([137]) };
const scenes: { [name: string]: unknown } = {};

function connected(app: (request: Request) => Promise<Response>, options: api.HttpClientOptions = {}): api.HttpClient {
  return new api.HttpClient({ baseUrl, fetch: (url, init) => app(new Request(url, init)), ...options });
}

const served = (handlers: Partial<api.HttpHandlers>, options: api.HttpServerOptions = {}) => api.httpServer(handlers, { prefix: "/v1", ...options });

/** The status of a call's response, or else the error that stopped it. */
const statusOf = (reply: Promise<{ status: number }>): Promise<unknown> => reply.then(({ status }) => status, (error) => error.status ?? String(error));

async function credentialsSeen(credentials: api.HttpClientOptions["credentials"]): Promise<unknown> {
  let seen: unknown;
  const app = served({
    getNote(_, { credentials: given }) {
      seen = { login: given.login, key: given.key, session: given.session, logged: inspect(given) + JSON.stringify(given) };
      return { status: 302 };
    },
  });
  const status = await statusOf(api.getNote(connected(app, { credentials }), { path }));
  return seen ?? status;
}

scenes["credentials"] = [
  await credentialsSeen({ login: { username: "é", password: "a:b" }, key: "k", session: "s" }),
  await credentialsSeen({ key: () => "k", session: "s" }),
  await credentialsSeen({ key: "k" }),
  await credentialsSeen({ key: "k\r\nX-Other: 1", session: "s" }),
];

const attempts: unknown[] = [];
const guarded = served({ putNote: () => ({ status: 204 }) }, {
  authenticate({ operation, credentials, scopes }) {
    attempts.push([operation, scopes]);
    return credentials.oauth === "good" ? true : credentials.oauth === "weak" ? 403 : 401;
  },
});
const put = (oauth: string) => statusOf(api.putNoteReply(connected(guarded, { credentials: { oauth } }), { path, body: note }));
scenes["authenticate"] = [await put("good"), await put("weak"), await put("bad"), attempts[0]];

scenes["unserved"] = [
  await statusOf(api.delete_Reply(connected(guarded), { path })),
  await statusOf(api.delete_Reply(connected(guarded), { path }, { baseUrl: "http://127.0.0.1/v1x" })),
  await statusOf(api.delete_Reply(connected(guarded), { path }, { baseUrl: undefined })),
  await statusOf(api.delete_Reply(connected(guarded, { baseUrl: undefined }), { path })),
];

const reworded = served({}, { refusal: ({ status, title }) => ({ contentType: "text/plain", body: `${status} ${title}` }) });
const refusal = await reworded(new Request(`${baseUrl}/notes/a`));
scenes["refusal"] = [refusal.status, refusal.headers.get("content-type"), refusal.headers.get("www-authenticate"), await refusal.text()];

const told: unknown[] = [];
const credentials = { login: { username: "u", password: "p" }, oauth: "t" };
const store = connected(
  served({
    getNote: ({ path: { name } }) =>
      name === "png" ? { status: 200, media: "image/png", body: png } : { status: 200, media: "application/json", body: { text: name } },
    putNote: ({ body }) => (told.push(body.text), { status: 204 }),
    putNoteWithPng: ({ body }) => (told.push([body.contentType, ...body.bytes]), { status: 204 }),
  }, { onError: (error, operation) => told.push([operation, (error as api.ValidationError).errors.map(({ path, keyword }) => [path, keyword])]) }),
  { credentials },
);
async function got(name: string, headers = {}): Promise<unknown> {
  const reply = await api.getNote(store, { path: { name } }, { headers });
  if (reply.status !== 200) return reply.status;
  return [new Map(reply.raw.headers).get("content-type"), reply.media === "image/png" ? [...reply.body.bytes] : reply.body.text];
}
scenes["media"] = [await got("a"), await got("png"), await got("a", { Accept: "application/json;q=0, application/vnd.note+json" })];
await api.putNote(store, { path, body: note });
await api.putNoteWithPng(store, { path, body: png });
scenes["bodies"] = told.splice(0);
scenes["onError"] = [await statusOf(api.getNote(store, { path: { name: "too long" } })), ...told];

const hooks = api.webhookServer({ noted: ({ query, body }) => (told.push([query.attempt, body.text]), { status: 204 }) });
told.length = 0;
const sender = new api.WebhookClient({ fetch: (url, init) => (told.push(url), hooks(new Request(url, init))) });
await api.noted(sender, { query: { attempt: 2 }, body: note }, { baseUrl: "http://127.0.0.1/noted?sig=a%2F" });
scenes["webhook"] = told.splice(0);

const hops: unknown[] = [];
const moved = new api.HttpClient({
  baseUrl,
  credentials: { key: "k", session: "s" },
  async fetch(url, { headers }) {
    hops.push([url, headers.map(([name]) => name)]);
    return new Response(null, { status: hops.length === 1 ? 307 : 302, headers: { location: "http://127.0.0.1:81/b" } });
  },
});
scenes["redirect"] = [await statusOf(api.getNote(moved, { path })), ...hops];

let asked = 0;
const secure = new api.HttpClient({
  baseUrl: "https://127.0.0.1:9",
  fetch: async () => (asked++, new Response(null, { status: 307, headers: { location: "http://127.0.0.1:9/b" } })),
});
scenes["downgrade"] = [await api.getNote(secure, { path }).catch((error: Error) => error.name), asked];

const stop = new AbortController();
const deaf = new api.HttpClient({ baseUrl, fetch: () => (stop.abort("enough"), new Promise(() => {})) });
scenes["signal"] = await statusOf(api.delete_Reply(deaf, { path }, { signal: stop.signal }));

const leaky = new api.WebhookClient({ baseUrl: "http://me:s3cret@127.0.0.1/a?sig=s3cret", fetch: (url) => Promise.reject(new Error(`no way to ${url}`)) });
scenes["leak"] = await statusOf(api.notedReply(leaky, { body: note }));

console.log(JSON.stringify(scenes));

export const refusedByTheCompiler: Partial<api.HttpHandlers>[] = [
  // @ts-expect-error The status is not declared.
  { getNote: () => ({ status: 500 }) },
  // @ts-expect-error The body is that of another media type.
  { getNote: () => ({ status: 200, media: "image/png", body: note }) },
  // @ts-expect-error The response has no body.
  { putNote: () => ({ status: 204, body: note }) },
  { getNote: () => ({ status: 418 }) },
];
// @ts-expect-error A webhook's client is not the API's.
export const mixedUp = () => api.getNote(sender, { path });
