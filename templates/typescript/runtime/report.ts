import { isObject, pointer, sorted, type Violation } from "./values.js";

/** Gathers errors. With no report, each function below says at once that the check has failed. */
export class Report {
  /** How many unions within each other may yet be explained. */
  readonly depth: number;
  readonly found: Violation[];
  private step: string | number;
  private outer: Report | undefined;

  constructor(step: string | number = "", depth = 16, found: Violation[] = [], outer?: Report) {
    this.depth = depth;
    this.found = found;
    this.step = step;
    this.outer = outer;
  }

  at(step: string | number): Report {
    return new Report(step, this.depth, this.found, this);
  }

  /** It is spelled only when asked for, as few places have an error. */
  get path(): string {
    if (this.outer) this.step = pointer(this.outer.path, this.step);
    this.outer = undefined;
    return String(this.step);
  }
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

/** The wrong kind of value, then the wrong constant, is further off than any detail. */
function distance(faults: readonly Violation[], root: string): number {
  let total = 0;
  for (const { path, keyword, causes } of faults) {
    const isHere = path === root;
    if (isHere && causes) total += distance(causes, root);
    else if (isHere && (keyword === "type" || keyword === "false")) total += 1e12;
    else if (path.lastIndexOf("/") <= root.length && (keyword === "const" || keyword === "enum")) total += isHere ? 1e8 : 1e4;
    else total++;
  }
  return total;
}

type Attempt = [name: string, check: Check, value: unknown];

function faultsOf(r: Report, [, check, value]: Attempt, depth: number): Violation[] {
  const inner = new Report(r.path, depth);
  check(value, inner);
  return sorted(inner.found);
}

/** The attempt that came closest: the end of a message, and its faults. */
function nearest(r: Report, attempts: Attempt[]): [why: string, faults: Violation[]] {
  if (r.depth === 0 || attempts.length === 0) return ["", []];
  // Only the winner is explained in depth, or the work would double at each level.
  const depth = attempts.length === 1 ? r.depth - 1 : Math.min(r.depth - 1, 1);
  const misses = attempts.map((attempt) => ({ attempt, faults: faultsOf(r, attempt, depth) }));
  const best = misses.reduce((a, b) => (distance(b.faults, r.path) < distance(a.faults, r.path) ? b : a));
  const isShallow = depth < r.depth - 1 && best.faults.some((fault) => fault.causes);
  const faults = isShallow ? faultsOf(r, best.attempt, r.depth - 1) : best.faults;
  const words = [best.attempt[0], faults[0]?.path.slice(r.path.length), faults[0]?.message];
  return [`; ${words.filter(Boolean).join(" ")}`, faults];
}

function explain(r: Report, keyword: string, message: string, why: string, causes: Violation[]): boolean {
  r.found.push({ path: r.path, keyword, message: message + why, ...(causes.length > 0 && { causes }) });
  return false;
}

/** For a union that is only a list of types and values. */
export function noOption(r: Report | undefined, keyword: string, cause: string, message: string): boolean {
  return !r || explain(r, keyword, message, "", [{ path: r.path, keyword: cause, message }]);
}

export function noMatch(r: Report | undefined, v: unknown, keyword: string, ...options: Check[]): boolean {
  if (!r) return true;
  const passed = options.flatMap((option, i) => (option(v) ? [i + 1] : []));
  if (passed.length > 0) return stop(r, keyword, `must match one option, not ${passed.join(" and ")}`);
  const attempts = options.map((option, i): Attempt => [`nearest is option ${i + 1}:`, option, v]);
  return explain(r, keyword, "matches no option", ...nearest(r, attempts));
}

/** As `noMatch`, given only the options that the value's tag selects. */
export function noTaggedMatch(r: Report | undefined, v: unknown, keyword: string, ...options: Check[]): boolean {
  if (!r) return true;
  if (options.some((option) => option(v))) return stop(r, keyword, "must match one option, not several");
  return explain(r, keyword, "breaks the option for its tag", ...nearest(r, options.map((option) => ["", option, v])));
}

export function unknownTag(r: Report | undefined, v: unknown, keyword: string, key: string, message: string, ...options: Check[]): boolean {
  if (!r || !isObject(v) || !Object.hasOwn(v, key)) return noMatch(r, v, keyword, ...options);
  const cause = { path: pointer(r.path, key), keyword: "enum", message };
  return explain(r, keyword, "matches no option", `; ${JSON.stringify(key)} ${message}`, [cause]);
}

export function noneContained(r: Report | undefined, v: unknown[], check: Check): boolean {
  if (!r) return true;
  const [why] = nearest(r, v.slice(0, 100).map((x, i) => [`nearest is item ${i}:`, check, x]));
  return stop(r, "contains", `must have a matching item${why}`);
}

export function badName(r: Report | undefined, _: object, key: string, check: Check): boolean {
  return !r || stop(r, "propertyNames", `must not have ${JSON.stringify(key)}${nearest(r, [["a name", check, key]])[0]}`);
}

/** What checks have found while one document is read: by report or none, by check, by value. */
const memory: Map<unknown, Map<Check, Map<unknown, boolean>>> = new Map();

/** Remembering costs more than it saves until a document has taken this many checks. */
const UNREMEMBERED = 4096;

const calls = { made: 0 };

export function forget(): void {
  calls.made = 0;
  if (memory.size > 0) memory.clear();
}

/** Keeps a check from running again and again on one value, however many routes lead to it. */
export function remember(check: Check, v: unknown, r: Report | undefined): boolean {
  if (!r && calls.made++ < UNREMEMBERED) return check(v);
  let checks = memory.get(r?.found);
  if (!checks) memory.set(r?.found, (checks = new Map<Check, Map<unknown, boolean>>()));
  let verdicts = checks.get(check);
  if (!verdicts) checks.set(check, (verdicts = new Map<unknown, boolean>()));
  const key = r ? r.path : v;
  let verdict = verdicts.get(key);
  if (verdict === undefined) verdicts.set(key, (verdict = check(v, r)));
  return verdict;
}
