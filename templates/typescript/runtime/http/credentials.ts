import type { Routed } from "./paths.js";
import { fromLatin1, fromUtf8, type Pair, toLatin1, toUtf8, web } from "./platform.js";
import type { Route, Scheme } from "./tables.js";
import { cookieTexts, cutAt, isHeaderText, percentDecoded, percentEncoded } from "./texts.js";

// @helper Login
/** A credential of HTTP's Basic scheme. */
export interface Login {
  readonly username: string;
  readonly password: string;
}

// @helper Secrets
/** Credentials as a client takes them. A function is called for each request that needs its credential. */
export type Secrets<Credentials> = {
  readonly [Name in keyof Credentials]?: Credentials[Name] | (() => Credentials[Name] | Promise<Credentials[Name]>) | undefined;
};

// @helper Credentials
export type Credentials = { readonly [scheme: string]: string | Login | undefined };

// @helper Proofs
/** Credentials as they go on the wire, by their place. */
export type Proofs = { [place in "header" | "query" | "cookie"]: Pair[] };

// @helper writeCredentials
/** Those of the first requirement that is fully given. */
export async function writeCredentials(route: Route, secrets: Secrets<Credentials>): Promise<Proofs> {
  const proofs: Proofs = { header: [], query: [], cookie: [] };
  const met = route.security?.find(({ schemes }) => schemes?.every(({ name }) => Object.hasOwn(secrets, name) && secrets[name]));
  for (const { name, kind, key = "" } of met?.schemes ?? []) {
    const given = secrets[name];
    const secret = typeof given === "function" ? await given() : given;
    const text = typeof secret === "object" ? web.btoa(fromLatin1(toUtf8(`${secret.username}:${secret.password}`))) : secret;
    const isSplit = typeof secret === "object" ? secret.username.includes(":") : kind === "cookie" && secret?.includes(";");
    if (!text || isSplit || (kind !== "query" && !isHeaderText(text))) throw new TypeError(`the credential ${name} is empty, or holds a character that cannot be sent`);
    if (kind === "query") proofs.query.push([percentEncoded(key), percentEncoded(text)]);
    else if (kind === "header") proofs.header.push([key.toLowerCase(), text]);
    else if (kind === "cookie") proofs.cookie.push([key, text]);
    else proofs.header.push(["authorization", `${kind === "basic" ? "Basic" : key} ${text}`]);
  }
  return proofs;
}

// @helper readLogin
function readLogin(base64: string): Login | undefined {
  try {
    const text = fromUtf8(toLatin1(web.atob(base64))) ?? "";
    const [username, password] = cutAt(text, ":");
    return text.includes(":") && text !== ":" ? { username, password } : undefined;
  } catch {
    return undefined;
  }
}

// @helper readCredential
/** One that is empty, malformed or given twice is missing. */
function readCredential({ kind, key = "" }: Scheme, { query, headers }: Routed): string | Login | undefined {
  const header = kind === "header" ? key.toLowerCase() : "authorization";
  const texts = kind === "query" ? query.get(key) : kind === "cookie" ? cookieTexts(headers, true).get(key) : headers.get(header);
  const text = texts?.length === 1 ? texts[0] : undefined;
  if (!text || kind === "header" || kind === "cookie") return text || undefined;
  if (kind === "query") return percentDecoded(text);
  const [word, rest] = cutAt(text, " ");
  const token = rest.trim();
  if (!token || word.toLowerCase() !== (kind === "basic" ? "basic" : key.toLowerCase())) return undefined;
  return kind === "basic" ? readLogin(token) : token;
}

// @helper readCredentials
/** Those of the first requirement that a request meets, and its scopes. It gives nothing if none is met. */
export function readCredentials(routed: Routed): { credentials: Credentials; scopes: readonly string[] } | undefined {
  const credentials = {};
  for (const requirement of routed.route.security ?? [{}]) {
    const found = (requirement.schemes ?? []).map((scheme) => ({ name: scheme.name, value: readCredential(scheme, routed) }));
    if (found.some(({ value }) => value === undefined)) continue;
    // They are not enumerable, so that a log of the object shows none.
    for (const { name, value } of found) Object.defineProperty(credentials, name, { value, configurable: true });
    return { credentials, scopes: requirement.scopes ?? [] };
  }
  return undefined;
}

// @helper challengeOf
/** The WWW-Authenticate header of a route. */
export function challengeOf(route: Route): string {
  const schemes = route.security?.flatMap((requirement) => requirement.schemes ?? []) ?? [];
  const challenges = schemes.map(({ kind, key }) => (kind === "token" ? key : kind === "basic" ? 'Basic realm="api", charset="UTF-8"' : "ApiKey"));
  return [...new Set(challenges)].join(", ");
}
