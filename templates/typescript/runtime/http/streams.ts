import { decodeBy } from "../decoding.js";
import { textContent } from "./bodies.js";
import type { Carrier, Content, ItemParser } from "./formats.js";
import { checkedBy, hasMembers, jsonOf, refuse, under } from "./judging.js";
import { fromUtf8, joinBytes } from "./platform.js";
import { cutAt, objectJson, scalarJson, scalarText, wellFormedJson } from "./texts.js";

// @helper writeJsonLine
/** An item of JSON Lines, or of a JSON text sequence. */
export function writeJsonLine(carrier: Carrier, item: unknown): Content {
  const start = carrier.media.format === "json-seq" ? "\x1e" : "";
  return textContent(carrier, `${start}${jsonOf(checkedBy(carrier.payload.entry!, item))}\n`);
}

// @helper writeEvent
export function writeEvent(carrier: Carrier, item: unknown): Content {
  const unfit = (): never => refuse("style", "cannot be sent as an event");
  const model = checkedBy(carrier.payload.entry!, item);
  const whole = carrier.media.format === "events" ? model : { data: model };
  const { event = null, id = null, retry = null, data, ...others } = hasMembers(whole) ? whole : unfit();
  if (data === undefined || Object.keys(others).length > 0) unfit();
  let lines = "";
  for (const [name, value] of Object.entries({ event, id })) {
    if (value === null) continue;
    if (jsonOf(value)[0] !== '"' || /[\r\n\0]/.test(scalarText(value))) unfit();
    lines += `${name}: ${scalarText(value)}\n`;
  }
  if (retry !== null) lines += `retry: ${/^\d+$/.test(jsonOf(retry)) ? jsonOf(retry) : unfit()}\n`;
  const text = carrier.media.outline ? scalarText(data) : jsonOf(data);
  if (text.includes("\r")) unfit();
  return textContent(carrier, `${lines}data: ${text.replaceAll("\n", "\ndata: ")}\n\n`);
}

// @helper tooLong
function tooLong(maxBytes: number): never {
  return refuse("limit", `is larger than ${maxBytes} bytes`);
}

// @helper recordParser
/**
 * Cuts a stream into records, each of which ends at one of two bytes. `take` is given each record and the
 * byte that ended it, which is none at the end of the stream. It gives an item's JSON, if that is now whole.
 */
function recordParser(carrier: Carrier, defaults: boolean, maxBytes: number, ends: [number, number], take: (record: string | undefined, size: number, end?: number) => string | undefined): ItemParser {
  let pending: Uint8Array[] = [];
  let [size, index, isFirst] = [0, 0, true];
  function hold(bytes: Uint8Array): void {
    pending.push(bytes);
    size += bytes.length;
    if (size > maxBytes) under(`/body/${index}`, () => tooLong(maxBytes));
  }
  function finish(end?: number): unknown[] {
    const record = size === 0 ? "" : fromUtf8(joinBytes(pending));
    const items = under(`/body/${index}`, () => {
      const json = take(isFirst ? record?.replace(/^\ufeff/, "") : record, size, end);
      return json === undefined ? [] : [decodeBy(carrier.payload.entry!, json, defaults)];
    });
    [pending, size, isFirst] = [[], 0, false];
    index += items.length;
    return items;
  }
  return {
    isDone: false,
    *push(bytes) {
      let start = 0;
      for (let at = 0; bytes && at < bytes.length && !this.isDone; at++) {
        if (bytes[at] !== ends[0] && bytes[at] !== ends[1]) continue;
        hold(bytes.subarray(start, at));
        start = at + 1;
        yield* finish(bytes[at]);
      }
      if (this.isDone) return;
      if (bytes) hold(bytes.subarray(start));
      else yield* finish();
    },
  };
}

// @helper parseJsonLines
/** Reads JSON Lines, or a JSON text sequence. */
export function parseJsonLines(carrier: Carrier, defaults: boolean, maxBytes: number): ItemParser {
  const end = carrier.media.format === "json-seq" ? 0x1e : 0x0a;
  return recordParser(carrier, defaults, maxBytes, [end, end], (record) => {
    if (record === undefined) refuse("syntax", "is not valid UTF-8");
    return /[^ \t\r\n]/.test(record) ? record : undefined;
  });
}

// @helper parseEvents
export function parseEvents(carrier: Carrier, defaults: boolean, maxBytes: number): ItemParser {
  const { format, outline } = carrier.media;
  const fields = new Map<string, string>();
  let data: string[] = [];
  let [held, followsCr] = [0, false];
  function dispatch(): string | undefined {
    const [lines, others] = [data, [...fields]];
    [data, held] = [[], 0];
    fields.clear();
    if (lines.length === 0) return undefined;
    const text = lines.join("\n");
    parser.isDone = !outline && text === "[DONE]";
    if (parser.isDone) return undefined;
    if (format === "event-data") return outline ? scalarJson(outline, text) : text;
    return objectJson([...others, ["data", outline ? scalarJson(outline, text) : wellFormedJson(text)]]);
  }
  const parser = recordParser(carrier, defaults, maxBytes, [0x0a, 0x0d], (line, size, end) => {
    const endsCrLf = followsCr && end === 0x0a && size === 0;
    followsCr = end === 0x0d;
    if (endsCrLf || end === undefined) return undefined;
    if (line === undefined) refuse("syntax", "is not valid UTF-8");
    if (!line) return dispatch();
    const [name, spaced] = cutAt(line, ":");
    const text = spaced.replace(/^ /, "");
    if (name === "data") {
      held += size;
      if (held > maxBytes) tooLong(maxBytes);
      data.push(text);
    } else if (name === "event" || (name === "id" && !text.includes("\0"))) {
      fields.set(name, JSON.stringify(text));
    } else if (name === "retry" && /^\d+$/.test(text)) {
      fields.set(name, text.replace(/^0+(?=\d)/, ""));
    }
    return undefined;
  });
  return parser;
}
