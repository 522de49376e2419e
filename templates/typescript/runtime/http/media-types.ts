import type { Carrier } from "./formats.js";
import type { Media, Payload } from "./tables.js";
import { cutAt } from "./texts.js";

// @helper essenceOf
/** A media type in lower case, without its parameters. */
export function essenceOf(type: string): string {
  return cutAt(type, ";")[0].trim().toLowerCase();
}

// @helper parametersOf
/** The parameters of a header, by their names in lower case. Of two with one name, the first counts. */
export function parametersOf(header: string): Map<string, string> {
  const found = header.matchAll(/;\s*([^\s;=]+)\s*=\s*(?:\x22([^\x22\\]*(?:\\.[^\x22\\]*)*)\x22|([^;]*))/gs);
  return new Map([...found].reverse().map(([, name = "", quoted, bare = ""]) => [name.toLowerCase(), quoted?.replace(/\\([\\\x22])/g, "$1") ?? bare.trim()]));
}

// @helper coversType
export function coversType(pattern: string, type: string): boolean {
  const essence = essenceOf(type);
  if (!pattern.includes("*")) return pattern === essence;
  const [start, end] = cutAt(pattern, "*");
  return essence !== "" && essence.startsWith(start) && essence.slice(start.length).endsWith(end);
}

// @helper hasParameters
function hasParameters(media: Media, given: Map<string, string>): boolean {
  return !media.parameters?.some(({ name, text }) => given.get(name)?.toLowerCase() !== text.toLowerCase());
}

// @helper findCarrier
/** The most specific of the declared media that covers a type. */
export function findCarrier(payloads: readonly Payload[], type: string): Carrier | undefined {
  const given = parametersOf(type);
  let best: Carrier | undefined;
  for (const payload of payloads) {
    for (const media of payload.media) {
      const isCovered = coversType(media.accepts, type) && hasParameters(media, given);
      if (isCovered && (!best || (media.rank ?? 0) > (best.media.rank ?? 0))) best = { payload, media };
    }
  }
  return best;
}

// @helper jsonCarrier
/** The first of the declared media that is JSON, if this type is JSON too. */
export function jsonCarrier(payloads: readonly Payload[], type: string): Carrier | undefined {
  if (!/^application\/json$|\+json$/.test(essenceOf(type))) return undefined;
  return payloads.flatMap((payload) => payload.media.map((media) => ({ payload, media }))).find(({ media }) => media.format === "json");
}

// @helper firstCarrier
export function firstCarrier(payload: Payload | undefined): Carrier | undefined {
  return payload && { payload, media: payload.media[0] };
}

// @helper acceptedCarrier
/** The first of a payload's media that Accept names, or else the first that it does not refuse. */
export function acceptedCarrier(payload: Payload, accept: string): Carrier {
  const ranges = accept.split(",");
  function liking(media: Media): number {
    const own = ranges.find((type) => essenceOf(type) === essenceOf(media.contentType) && hasParameters(media, parametersOf(type)));
    return own === undefined ? 0 : Number(parametersOf(own).get("q")) === 0 ? -1 : 1;
  }
  return { payload, media: payload.media.reduce((best, media) => (liking(media) > liking(best) ? media : best)) };
}
