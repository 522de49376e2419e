import type { Bytes, Pair } from "./platform.js";
import type { Field, Format, Media, Payload, Style } from "./tables.js";

// @helper Place
/** A header and a cookie can hold less than a URL, a form or a part can. */
export type Place = "header" | "cookie" | "other";

// @helper Texts
/** The texts that came under each name. The names are decoded, and the texts are not. */
export type Texts = Map<string, string[]>;

// @helper Content
export interface Content {
  readonly contentType: string;
  readonly bytes: Bytes;
}

// @helper Carrier
/** A payload, and the one of its media that a message has. */
export interface Carrier {
  readonly payload: Payload;
  readonly media: Media;
}

// @helper ItemParser
/** Reads a stream's items as its bytes come. */
export interface ItemParser {
  /** The items that these bytes complete. No bytes at all mean that the stream is over. */
  push(bytes?: Uint8Array): Iterable<unknown>;
  /** Whether the stream has said that it is over. */
  isDone: boolean;
}

// @helper Formats
/** The styles and formats that some routes use. They are passed in, so that a bundler can drop the others. */
export interface Formats {
  /** Each gives a value's pairs as they go on the wire, or none if the value is left out. */
  readonly fieldWriters?: { readonly [key in Style]?: (field: Field, value: unknown, place: Place) => Pair[] };
  /** Each gives a field's JSON text, or nothing if the field is absent. */
  readonly fieldReaders?: { readonly [key in Style]?: (field: Field, texts: Texts, place: Place) => string | undefined };
  /** Each checks and writes a body, or one item of a stream. */
  readonly bodyWriters?: { readonly [key in Format]?: (carrier: Carrier, value: unknown, formats: Formats) => Content };
  readonly bodyReaders?: { readonly [key in Format]?: (carrier: Carrier, content: Content, defaults: boolean, formats: Formats) => unknown };
  readonly itemParsers?: { readonly [key in Format]?: (carrier: Carrier, defaults: boolean, maxBytes: number) => ItemParser };
}

// @helper HttpUpload
/** A file, or a body of bytes. */
export interface HttpUpload {
  readonly bytes: Uint8Array;
  readonly filename?: string | undefined;
  readonly contentType?: string | undefined;
}
