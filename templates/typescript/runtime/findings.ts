import { byteLength } from "./text.js";
import { ValidationError, type Violation } from "./values.js";

// @helper MAX_ERRORS
export const MAX_ERRORS = 100;

// @helper MAX_PATH_BYTES
const MAX_PATH_BYTES = 1024 * 1024;

// @helper Fault
export interface Fault extends Violation {
  /** For a form: the members that an object lacks or must not have, and what to say at each. */
  readonly members?: { readonly keys: readonly string[]; readonly message: string };
}

// @helper Findings
/** The errors of one refusal, kept within its bounds. The first is kept whatever its size. */
export class Findings {
  readonly maxErrors: number;
  /** Whether faults are to list their `members`. */
  readonly listsMembers: boolean;
  /** How many unions within each other may yet be explained. */
  readonly depth: number;
  readonly found: Violation[] = [];
  truncated = false;
  private readonly known = new Map<string, Set<string>>();
  private count = 0;
  private pathBytes = 0;

  constructor(maxErrors: number, listsMembers = false, depth = 16) {
    this.maxErrors = maxErrors;
    this.listsMembers = listsMembers;
    this.depth = depth;
  }

  /** Records a fault whose paths start at `path`. True means that it is time to stop. */
  add(path: string, fault: Violation): boolean {
    const known = this.known.get(path) ?? new Set<string>();
    const key = `${fault.keyword}\n${fault.id ?? ""}\n${fault.message}`;
    if (!known.has(key)) {
      this.known.set(path, known.add(key));
      this.found.push(...this.fitted(path, [fault]));
    }
    return this.truncated;
  }

  refusal(): ValidationError {
    return new ValidationError(this.found, this.truncated);
  }

  private fitted(start: string, faults: readonly Violation[]): Violation[] {
    const kept: Violation[] = [];
    for (const { causes, ...fault } of faults) {
      if (this.truncated) break;
      const path = start + fault.path;
      this.pathBytes += byteLength(path);
      this.truncated = ++this.count > 1 && (this.count > this.maxErrors || this.pathBytes > MAX_PATH_BYTES);
      if (this.truncated) break;
      const inner = this.fitted(start, causes ?? []);
      kept.push({ ...fault, path, ...(inner.length > 0 && { causes: inner }) });
    }
    return kept;
  }
}
