// @helper Platform
/** The program's own type for a global class, or else the part of it that is used here. So no typings are needed. */
export type Platform<Name extends string, Used> = typeof globalThis extends { [key in Name]: { prototype: infer Own } } ? Own : Used;

// @helper Bytes
/** Bytes that `fetch` takes, which are not in shared memory. */
export type Bytes = ReturnType<Uint8Array["slice"]>;

// @helper Pair
export type Pair = [name: string, text: string];

// @helper WebSignal
export interface WebSignal {
  readonly aborted: boolean;
  readonly reason: unknown;
  addEventListener(type: "abort", listener: () => void): void;
  removeEventListener(type: "abort", listener: () => void): void;
}

// @helper WebReader
export interface WebReader {
  read(): Promise<{ done: boolean; value?: Uint8Array | undefined }>;
  cancel(): Promise<void>;
}

// @helper WebMessage
export interface WebMessage {
  readonly headers: { get(name: string): string | null; forEach(visit: (text: string, name: string) => void): void };
  readonly body: { getReader(): WebReader } | null;
}

// @helper WebRequest
export interface WebRequest extends WebMessage {
  readonly method: string;
  readonly url: string;
  readonly signal: WebSignal;
}

// @helper WebResponse
export interface WebResponse extends WebMessage {
  readonly status: number;
}

// @helper WebUrl
export interface WebUrl {
  readonly href: string;
  readonly origin: string;
  search: string;
}

// @helper WebSource
export interface WebSource {
  pull(controller: { enqueue(chunk: Uint8Array): void; close(): void }): Promise<void>;
  cancel(): Promise<void>;
}

// @helper web
/** The globals of the Fetch standard and its neighbours, which browsers, Node.js, Deno and Bun all have. */
export const web = globalThis as unknown as {
  readonly AbortController: new () => { readonly signal: WebSignal; abort(reason: unknown): void };
  readonly DOMException: new (message: string, name: string) => Error;
  readonly ReadableStream: new (source: WebSource, strategy: { highWaterMark: number }) => object;
  readonly Response: new (body: object | string | null, init: { status: number; headers: Pair[] }) => Platform<"Response", WebResponse>;
  readonly TextDecoder: new (label: string, options: { fatal: boolean; ignoreBOM: boolean }) => { decode(bytes: Uint8Array): string };
  readonly TextEncoder: new () => { encode(text: string): Bytes };
  readonly URL: new (url: string, base?: string) => WebUrl;
  readonly console: { error(...parts: unknown[]): void };
  readonly location?: { readonly href: string };
  atob(base64: string): string;
  btoa(latin1: string): string;
  clearTimeout(timer: unknown): void;
  fetch(url: string, init: object): Promise<WebResponse>;
  setTimeout(run: () => void, milliseconds: number): unknown;
};

// @helper toUtf8
export function toUtf8(text: string): Bytes {
  return new web.TextEncoder().encode(text);
}

// @helper fromUtf8
/** It gives nothing for bytes that are not UTF-8. */
export function fromUtf8(bytes: Uint8Array): string | undefined {
  try {
    return new web.TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    return undefined;
  }
}

// @helper toLatin1
export function toLatin1(text: string): Bytes {
  return new Uint8Array(text.length).map((_, at) => text.charCodeAt(at));
}

// @helper fromLatin1
/** One character for each byte. TextDecoder's "latin1" is another encoding. */
export function fromLatin1(bytes: Uint8Array): string {
  let text = "";
  for (let at = 0; at < bytes.length; at += 8192) text += Reflect.apply(String.fromCharCode, null, bytes.subarray(at, at + 8192));
  return text;
}

// @helper joinBytes
export function joinBytes(chunks: readonly Uint8Array[]): Bytes {
  const whole = new Uint8Array(chunks.reduce((size, chunk) => size + chunk.length, 0));
  let at = 0;
  for (const chunk of chunks) {
    whole.set(chunk, at);
    at += chunk.length;
  }
  return whole;
}

// @helper headersOf
export function headersOf(message: WebMessage): Pair[] {
  const headers: Pair[] = [];
  message.headers.forEach((text, name) => headers.push([name, text]));
  return headers;
}

// @helper readUpTo
/** All of a body, or else its start, which is then longer than the limit. */
export async function readUpTo(reader: WebReader | undefined, limit: number): Promise<Bytes> {
  const chunks: Uint8Array[] = [];
  for (let size = 0; reader && size <= limit; ) {
    const { value } = await reader.read();
    if (!value) break;
    chunks.push(value);
    size += value.length;
  }
  return joinBytes(chunks);
}
