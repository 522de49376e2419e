import { compareViolations, type Violation } from "./values.js";

/** Gathers errors. With no report, each function below says at once that the check has failed. */
export class Report {
  readonly path: string;
  /** How many explanations of a near miss this one is inside. */
  readonly depth: number;
  readonly found: Violation[];

  constructor(path = "", depth = 0, found: Violation[] = []) {
    this.path = path;
    this.depth = depth;
    this.found = found;
  }

  at(step: string | number): Report {
    return new Report(pointer(this.path, step), this.depth, this.found);
  }
}

export function pointer(path: string, step: string | number): string {
  return `${path}/${String(step).replaceAll("~", "~0").replaceAll("/", "~1")}`;
}

export type Check = (v: unknown, r?: Report) => boolean;

export function stop(r: Report | undefined, keyword: string, message: string, step?: string | number): boolean {
  r?.found.push({ path: step === undefined ? r.path : pointer(r.path, step), keyword, message });
  return !r;
}

export function missing(r: Report | undefined, v: object, keyword: string, ...keys: string[]): boolean {
  if (!r) return true;
  const absent = keys.filter((key) => !Object.hasOwn(v, key));
  return absent.length > 0 && stop(r, keyword, `must have ${absent.map((key) => JSON.stringify(key)).join(", ")}`);
}

export function unexpected(r: Report | undefined, _: object, keyword: string, key: string): boolean {
  return !r || stop(r, keyword, `must not have ${JSON.stringify(key)}`);
}

/** The wrong kind of value, or the wrong tag, is further off than any detail. */
function weight({ path, keyword }: Violation): number {
  if (!path && (keyword === "type" || keyword === "false")) return 10_000;
  return (keyword === "const" || keyword === "enum") && path.lastIndexOf("/") <= 0 ? 100 : 1;
}

/** The fault of the attempt that came closest, as the end of a message. */
function nearest(r: Report, attempts: [name: string, check: Check, value: unknown][]): string {
  let best = "";
  let shortest = Infinity;
  for (const [name, check, value] of r.depth < 2 ? attempts : []) {
    const inner = new Report("", r.depth + 1);
    check(value, inner);
    const distance = inner.found.reduce((sum, fault) => sum + weight(fault), 0);
    const [fault] = inner.found.sort(compareViolations);
    if (fault && distance < shortest) {
      shortest = distance;
      best = `; ${[name, fault.path, fault.message].filter(Boolean).join(" ")}`;
    }
  }
  return best;
}

export function noMatch(r: Report | undefined, v: unknown, keyword: string, ...options: Check[]): boolean {
  if (!r) return true;
  const passed = options.flatMap((option, i) => (option(v) ? [i + 1] : []));
  if (passed.length > 0) return stop(r, keyword, `must match one option, not ${passed.join(" and ")}`);
  const why = nearest(r, options.map((option, i) => [`nearest is option ${i + 1}:`, option, v]));
  return stop(r, keyword, `matches no option${why}`);
}

export function noneContained(r: Report | undefined, v: unknown[], check: Check): boolean {
  if (!r) return true;
  const why = nearest(r, v.slice(0, 100).map((x, i) => [`nearest is item ${i}:`, check, x]));
  return stop(r, "contains", `must have a matching item${why}`);
}

export function badName(r: Report | undefined, _: object, key: string, check: Check): boolean {
  return !r || stop(r, "propertyNames", `must not have ${JSON.stringify(key)}${nearest(r, [["a name", check, key]])}`);
}

/** What checks have found while one document is read: by report or none, by check, by value. */
export const memory = new Map<unknown, Map<Check, Map<unknown, boolean>>>();

/** Runs a check once for each value, however many routes lead to it. */
export function remember(check: Check, v: unknown, r: Report | undefined): boolean {
  let checks = memory.get(r?.found);
  if (!checks) memory.set(r?.found, (checks = new Map<Check, Map<unknown, boolean>>()));
  let verdicts = checks.get(check);
  if (!verdicts) checks.set(check, (verdicts = new Map<unknown, boolean>()));
  const key = r ? r.path : v;
  let verdict = verdicts.get(key);
  if (verdict === undefined) verdicts.set(key, (verdict = check(v, r)));
  return verdict;
}
