import { type Fault, Findings } from "./findings.js";
import { clipped, isObject, pointer, sorted, type Violation } from "./values.js";

// @helper Report
/**
 * A place in a document, and the errors so far. Each function below returns whether the check should
 * stop there. It should if there is no report, or if the report is full.
 */
export class Report {
  readonly findings: Findings;
  private step: string | number;
  private outer: Report | undefined;

  constructor(findings: Findings, step: string | number = "", outer?: Report) {
    this.findings = findings;
    this.step = step;
    this.outer = outer;
  }

  at(step: string | number): Report {
    return new Report(this.findings, step, this);
  }

  /** It is spelled only when asked for, as few places have an error. */
  get path(): string {
    if (this.outer) this.step = pointer(this.outer.path, this.step);
    this.outer = undefined;
    return String(this.step);
  }

  add(fault: Fault): boolean {
    return this.findings.truncated || this.findings.add(this.path, fault);
  }
}

// @helper Check
export type Check = (v: unknown, r?: Report) => boolean;

// @helper stop
export function stop(r: Report | undefined, keyword: string, message: string, step?: string | number): boolean {
  return !r || (step === undefined ? r : r.at(step)).add({ path: "", keyword, message });
}

// @helper quoteKey
function quoteKey(key: string): string {
  return JSON.stringify(clipped(key, 100));
}

// @helper stopAtMembers
/** As `stop`, for an object's fault that a form shows at these members, in the words of `each`. */
function stopAtMembers(r: Report, keyword: string, message: string, keys: string[], each: string): boolean {
  return r.add({ path: "", keyword, message, ...(r.findings.listsMembers && { members: { keys, message: each } }) });
}

// @helper missing
export function missing(r: Report | undefined, v: object, keyword: string, ...keys: string[]): boolean {
  if (!r) return true;
  const absent = keys.filter((key) => !Object.hasOwn(v, key));
  return absent.length > 0 && stopAtMembers(r, keyword, `must have ${absent.map(quoteKey).join(", ")}`, absent, "is required");
}

// @helper unexpected
export function unexpected(r: Report | undefined, _: object, keyword: string, key: string): boolean {
  return !r || stopAtMembers(r, keyword, `must not have ${quoteKey(key)}`, [key], "is not allowed");
}

// @helper distance
/** The wrong kind of value, then the wrong constant, is further off than any detail. */
function distance(faults: readonly Violation[]): number {
  let total = 0;
  for (const { path, keyword, causes } of faults) {
    const isHere = path === "";
    if (isHere && causes) total += distance(causes);
    else if (isHere && (keyword === "type" || keyword === "false")) total += 1e12;
    else if (path.lastIndexOf("/") <= 0 && (keyword === "const" || keyword === "enum")) total += isHere ? 1e8 : 1e4;
    else total++;
  }
  return total;
}

// @helper Attempt
type Attempt = [name: string, check: Check, value: unknown];

// @helper faultsOf
/** Their paths start at the attempt's value. */
function faultsOf(r: Report, [, check, value]: Attempt, depth: number): Findings {
  const findings = new Findings(r.findings.maxErrors, r.findings.listsMembers, depth);
  check(value, new Report(findings));
  return findings;
}

// @helper closest
/** The attempt that came closest: the end of a message, its faults, and whether it has more. */
function closest(r: Report, attempts: Attempt[]): [why: string, faults: Violation[], hasMore: boolean] {
  const deepest = r.findings.depth - 1;
  // Only the winner is explained in depth, or the work would double at each level.
  const depth = attempts.length === 1 ? deepest : Math.min(deepest, 1);
  let best: { attempt: Attempt; findings: Findings } | undefined;
  for (const attempt of deepest < 0 ? [] : attempts) {
    const findings = faultsOf(r, attempt, depth);
    if (!best || distance(findings.found) < distance(best.findings.found)) best = { attempt, findings };
  }
  if (!best) return ["", [], false];
  const isShallow = depth < deepest && best.findings.found.some((fault) => fault.causes);
  const { found, truncated } = isShallow ? faultsOf(r, best.attempt, deepest) : best.findings;
  const faults = sorted(found);
  const words = [best.attempt[0], clipped(faults[0]?.path ?? "", 200), faults[0]?.message];
  return [`; ${words.filter(Boolean).join(" ")}`, faults, truncated];
}

// @helper explain
function explain(r: Report, keyword: string, message: string, attempts: Attempt[]): boolean {
  const [why, causes, hasMore] = closest(r, attempts);
  r.findings.truncated = r.add({ path: "", keyword, message: message + why, causes }) || hasMore;
  return r.findings.truncated;
}

// @helper noOption
/** For a union that is only a list of types and values. */
export function noOption(r: Report | undefined, keyword: string, cause: string, message: string): boolean {
  return !r || r.add({ path: "", keyword, message, causes: [{ path: "", keyword: cause, message }] });
}

// @helper noMatch
export function noMatch(r: Report | undefined, v: unknown, keyword: string, ...options: Check[]): boolean {
  if (!r) return true;
  const passed = options.flatMap((option, i) => (option(v) ? [i + 1] : []));
  if (passed.length > 0) return stop(r, keyword, `must match one option, not ${passed.join(" and ")}`);
  const attempts = options.map((option, i): Attempt => [`nearest is option ${i + 1}:`, option, v]);
  return explain(r, keyword, "matches no option", attempts);
}

// @helper noFittingMatch
/** Judges a choice by the options with the fewest misfits. One with any cannot pass. */
export function noFittingMatch(r: Report, v: unknown, keyword: string, misfits: number[], ...options: Check[]): boolean {
  const fewest = Math.min(...misfits);
  const passed: number[] = [];
  const attempts: Attempt[] = [];
  options.forEach((option, i) => {
    if (misfits[i] !== fewest) return;
    if (fewest === 0 && option(v)) passed.push(i + 1);
    attempts.push([`nearest is option ${i + 1}:`, option, v]);
  });
  if (passed.length === 0) return explain(r, keyword, "matches no option", attempts);
  return keyword === "oneOf" && passed.length > 1 && stop(r, keyword, `must match one option, not ${passed.join(" and ")}`);
}

// @helper noTaggedMatch
/** Explains the options that the value's tag selects, which have all failed. */
export function noTaggedMatch(r: Report | undefined, v: unknown, keyword: string, ...options: Check[]): boolean {
  if (!r) return true;
  return explain(r, keyword, "breaks the option for its tag", options.map((option) => ["", option, v]));
}

// @helper unknownTag
export function unknownTag(r: Report | undefined, v: unknown, keyword: string, key: string, message: string, ...options: Check[]): boolean {
  if (!r || !isObject(v) || !Object.hasOwn(v, key)) return noMatch(r, v, keyword, ...options);
  const cause = { path: pointer("", key), keyword: "enum", message };
  return r.add({ path: "", keyword, message: `matches no option; ${quoteKey(key)} ${message}`, causes: [cause] });
}

// @helper noneContained
export function noneContained(r: Report | undefined, v: unknown[], check: Check): boolean {
  if (!r) return true;
  const [why] = closest(r, v.slice(0, 100).map((x, i) => [`nearest is item ${i}:`, check, x]));
  return stop(r, "contains", `must have a matching item${why}`);
}

// @helper badName
export function badName(r: Report | undefined, _: object, key: string, check: Check): boolean {
  if (!r) return true;
  const [why] = closest(r, [["a name", check, key]]);
  return stopAtMembers(r, "propertyNames", `must not have ${quoteKey(key)}${why}`, [key], `is not allowed${why}`);
}

// @helper Verdicts
type Verdicts = Map<Check, Map<unknown, boolean>>;

// @helper memory
/** What quiet checks have found while one document is read: by check, by value. */
const memory: Verdicts = new Map();

// @helper reported
/** The values that each check has reported on. It goes when its findings do. */
const reported: WeakMap<Findings, Verdicts> = new WeakMap();

// @helper calls
/** Remembering costs more than it saves until a document has taken more checks than its size explains. */
const calls = { unremembered: 4096 };

// @helper forget
/** Ends a document, or starts one of this length. */
export function forget(length = 0): void {
  calls.unremembered = 4096 + length;
  if (memory.size > 0) memory.clear();
}

// @helper remember
/** Keeps a check from running again and again on one value, however many routes lead to it. */
export function remember(check: Check, v: unknown, r: Report | undefined): boolean {
  if (!r && calls.unremembered-- > 0) return check(v);
  let checks = r ? reported.get(r.findings) : memory;
  if (!checks) {
    checks = new Map();
    if (r) reported.set(r.findings, checks);
  }
  let verdicts = checks.get(check);
  if (!verdicts) checks.set(check, (verdicts = new Map<unknown, boolean>()));
  const key = r && (typeof v !== "object" || v === null) ? r : v; // Equal scalars lie in many places.
  let verdict = verdicts.get(key);
  if (verdict === undefined) verdicts.set(key, (verdict = check(v, r)));
  return verdict;
}
