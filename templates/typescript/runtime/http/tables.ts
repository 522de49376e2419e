import type { Judge } from "../decoding.js";

// @helper Outline
/** What a value may be, as far as is needed to read it from text. The codec judges the rest. */
export interface Outline {
  readonly boolean?: boolean;
  readonly integer?: boolean;
  readonly number?: boolean;
  readonly string?: boolean;
  /** That of the items after the prefix, if it may be an array. */
  readonly items?: Outline;
  readonly prefix?: readonly Outline[];
  /** That of the undeclared members, if it may be an object. */
  readonly rest?: Outline;
  readonly members?: readonly { readonly key: string; readonly outline: Outline }[];
}

// @helper Style
export type Style = "simple" | "form" | "matrix" | "deep" | "lines" | "json" | "json-items" | "file" | "files";

// @helper Field
/** A parameter, a response's header, or a member of a form. */
export interface Field {
  /** The empty name stands for the whole query. */
  readonly name: string;
  readonly style: Style;
  /** Default: a string. */
  readonly outline?: Outline;
  readonly required?: boolean;
  readonly explode?: boolean;
  /** What joins items or members, then those of an inner array, and so on. Default: a comma. */
  readonly delimiters?: string;
  /** Whether its text has no percent-encoding. */
  readonly isRaw?: boolean;
  /** The reserved characters that are not encoded. `%` stands for a whole `%XX`. */
  readonly keeps?: string;
  /** Whether a pair with no text is as good as absent. */
  readonly allowEmpty?: boolean;
  /** Whether a receiver passes it over. */
  readonly isUnread?: boolean;
  /** Whether, as an exploded object, it takes every pair that is not foreign. */
  readonly isOpen?: boolean;
  /** The names that belong to other fields and to credentials. */
  readonly foreign?: readonly string[];
  /** That of its parts in a multipart body. */
  readonly contentType?: string;
  /** The media types that a file may have. With none, it may have any. */
  readonly accepts?: readonly string[];
  /** Whether the codec has to see a file's bytes. */
  readonly isJudged?: boolean;
}

// @helper Format
export type Format = "json" | "form" | "multipart" | "text" | "bytes" | "json-lines" | "json-seq" | "events" | "event-data";

// @helper Media
/** One media type of a body. */
export interface Media {
  readonly format: Format;
  /** What a sender writes. */
  readonly contentType: string;
  /** A type in lower case with no parameters. One `*` in it matches any text. */
  readonly accepts: string;
  /** Those that a received type must have. */
  readonly parameters?: readonly { readonly name: string; readonly text: string }[];
  /** Of the media that match a received type, the first of the highest rank is taken. */
  readonly rank?: number;
  readonly fields?: readonly Field[];
  /** How a form's undeclared members are written. */
  readonly rest?: Field;
  /** That of a text body, or of an event's data where that is not JSON. */
  readonly outline?: Outline;
}

// @helper Payload
/** One type that a body may have in a program, with the media types that carry it. */
export interface Payload {
  readonly kind: "value" | "stream" | "bytes";
  readonly media: readonly [Media, ...Media[]];
  /** The model's, or each item's. */
  readonly entry?: Judge;
  /** That of the whole body, in which bytes are strings. */
  readonly judge?: Judge;
}

// @helper Answer
/** What an operation answers with, under the statuses that no earlier answer covers. */
export interface Answer {
  readonly least: number;
  readonly most: number;
  readonly headers?: readonly Field[];
  readonly headersEntry?: Judge;
  readonly payloads?: readonly Payload[];
  readonly isSuccess?: boolean;
}

// @helper Segment
/** What lies between two slashes: a text, a variable, a text, and so on. */
export interface Segment {
  readonly texts: readonly [string, ...string[]];
  readonly variables?: readonly string[];
}

// @helper Template
export interface Template {
  readonly segments: readonly Segment[];
}

// @helper Scheme
/** How one credential travels. */
export interface Scheme {
  readonly name: string;
  readonly kind: "token" | "basic" | "header" | "query" | "cookie";
  /** The word before a token, or the name of an API key. */
  readonly key?: string;
}

// @helper Route
/** All that the runtime knows of one operation. */
export interface Route {
  readonly name: string;
  readonly method: string;
  readonly template: Template;
  /** The paths of other routes that would take some of this one's requests. */
  readonly shadows?: readonly Template[];
  /** What tells it from other routes of the same method and path. */
  readonly marks?: readonly { readonly inQuery: boolean; readonly name: string; readonly text?: string }[];
  readonly fixedQuery?: string;
  readonly paramsEntry?: Judge;
  readonly path?: readonly Field[];
  readonly query?: readonly Field[];
  /** How undeclared members are written, where the whole query is a form. */
  readonly queryRest?: Field;
  readonly header?: readonly Field[];
  readonly cookie?: readonly Field[];
  readonly payloads?: readonly Payload[];
  readonly needsBody?: boolean;
  readonly responses?: readonly Answer[];
  readonly accept?: string;
  readonly refusalStatus?: number;
  /** Any one is enough. */
  readonly security?: readonly { readonly schemes?: readonly Scheme[]; readonly scopes?: readonly string[] }[];
  /** Its own base URL, where that is not the API's. */
  readonly server?: string;
}
