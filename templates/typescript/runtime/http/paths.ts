import { pointer } from "../values.js";
import { writeField } from "./field-writers.js";
import type { Formats, Texts } from "./formats.js";
import { type Faults, memberOf, refuse } from "./judging.js";
import type { Route, Segment, Template } from "./tables.js";
import { cutAt, formTexts, percentDecoded } from "./texts.js";

// @helper matchSegment
/** The text of each variable, if the segment matches. An earlier variable takes all that it can. */
function matchSegment({ texts }: Segment, segment: string): string[] | undefined {
  const [first, ...others] = texts;
  const last = others.pop();
  if (last === undefined) return (percentDecoded(segment) ?? segment) === (percentDecoded(first) ?? first) ? [] : undefined;
  if (/^(?:\.|%2e){1,2}$/i.test(segment) || !segment.startsWith(first) || !segment.endsWith(last)) return undefined;
  const values: string[] = [];
  let end = segment.length - last.length;
  for (const text of others.reverse()) {
    const at = segment.lastIndexOf(text, end - text.length - 1);
    if (at <= first.length) return undefined;
    values.unshift(segment.slice(at + text.length, end));
    end = at;
  }
  return end > first.length ? [segment.slice(first.length, end), ...values] : undefined;
}

// @helper matchPath
/** The texts of a template's variables, if it matches these segments. */
function matchPath({ segments }: Template, given: readonly string[]): Texts | undefined {
  if (segments.length !== given.length) return undefined;
  const texts: Texts = new Map();
  for (const [index, segment] of segments.entries()) {
    const values = matchSegment(segment, given[index] as string);
    if (!values) return undefined;
    segment.variables?.forEach((name, at) => texts.set(name, [values[at] as string]));
  }
  return texts;
}

// @helper writePath
/** A route's path. A value that would be read as another, or would reach another route, goes to `faults`. */
export function writePath(route: Route, group: unknown, formats: Formats, faults: Faults): string {
  const written = new Map<string, string | undefined>();
  for (const field of route.path ?? []) {
    const step = (): string => writeField(field, memberOf(group, field.name), "other", formats)[0]?.[1] ?? "";
    written.set(field.name, faults.attempt(pointer("/path", field.name), step));
  }
  function reject(names: Iterable<string>): void {
    for (const name of names) {
      faults.attempt(pointer("/path", name), () => refuse("style", "cannot be sent, as the path would be read another way"));
      written.set(name, undefined);
    }
  }
  const segments = route.template.segments.map((segment) => {
    const { texts, variables = [] } = segment;
    const values = variables.map((name) => written.get(name));
    const text = texts.map((fixed, at) => fixed + (values[at] ?? "")).join("");
    const read = matchSegment(segment, text);
    if (!values.includes(undefined) && values.some((value, at) => value !== read?.[at])) reject(variables);
    return text;
  });
  if (![...written.values()].includes(undefined) && route.shadows?.some((other) => matchPath(other, segments))) reject(written.keys());
  return `/${segments.join("/")}`;
}

// @helper Routed
/** A request whose route is known, taken apart as far as routing needs. */
export interface Routed {
  readonly route: Route;
  readonly path: Texts;
  /** What follows the `?`. */
  readonly search: string;
  readonly query: Texts;
  readonly headers: Texts;
}

// @helper findRoute
/** The first route that takes a request. With none, the methods that its path allows, which are none for a 404. */
export function findRoute(routes: Iterable<Route>, method: string, target: string, headers: Texts): Routed | string[] {
  const [whole, search] = cutAt(target, "?");
  const [start, ...segments] = whole.split("/");
  const query = formTexts(search);
  const allowed = new Set<string>();
  for (const route of start ? [] : routes) {
    const path = matchPath(route.template, segments);
    if (!path) continue;
    allowed.add(route.method);
    const isMarked = (route.marks ?? []).every(({ inQuery, name, text }) => {
      const texts = inQuery ? query.get(name)?.map(percentDecoded) : headers.get(name.toLowerCase());
      return text === undefined ? texts : texts?.includes(text);
    });
    if (route.method === method && isMarked) return { route, path, search, query, headers };
  }
  return allowed.has(method) ? [] : [...allowed].sort();
}
