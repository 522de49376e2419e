import { refusal } from "./values.js";

// @helper Matcher
export interface Matcher {
  test(text: string): boolean;
}

// @helper CharacterSets
/** For each set, the code points at which it starts and stops by turns. */
type CharacterSets = readonly (readonly number[])[];

// @helper isInSet
function isInSet(ends: readonly number[] = [], code = -1): boolean {
  let [low, high] = [0, ends.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((ends[middle] as number) > code) high = middle;
    else low = middle + 1;
  }
  return low % 2 === 1;
}

// @helper isWordCode
function isWordCode(code: number | undefined): boolean {
  return isInSet([48, 58, 65, 91, 95, 96, 97, 123], code);
}

// @helper instruction
/** An opcode and its two operands. The targets of a split or a jump count from the instruction itself. */
function instruction(code: readonly number[], pc: number): [number, number, number] {
  return [code[3 * pc] as number, code[3 * pc + 1] as number, code[3 * pc + 2] as number];
}

// @helper Threads
/** The places that a search may have got to. */
interface Threads {
  /** None once there is a match. */
  readonly places: readonly number[] | undefined;
  /** Whether the last character was a letter, if there was one. */
  readonly before: boolean | undefined;
  /** The counted runs that began with that character. */
  readonly entered: readonly number[];
  readonly next: Map<number, Threads>;
}

// @helper automaton
/** Follows every path at once, so its time is linear. `short` is for short texts. */
export function automaton(code: readonly number[], sets: CharacterSets, short?: RegExp): Matcher {
  const known = new Map<string, Threads>();
  let size = 0;

  function threads(places: number[] | undefined, before?: boolean, entered: number[] = []): Threads {
    const key = `${places?.sort((a, b) => a - b)}/${before}/${entered}`;
    let state = known.get(key);
    if (!state) {
      known.set(key, (state = { places, before, entered, next: new Map() }));
      size += places?.length ?? 0;
    }
    return state;
  }

  function step(state: Threads, character: number): Threads {
    if ((size += 4) > 200_000) {
      known.forEach((each) => each.next.clear());
      known.clear();
      size = 0;
    }
    const [seen, moved, entered] = [new Set([0, ...(state.places ?? [])]), [] as number[], [] as number[]];
    const edge = (state.before ?? false) !== isWordCode(character);
    for (const pc of seen) {
      const [op, a, b] = instruction(code, pc);
      if (op === 0) return follow(state, character, threads(undefined));
      if (op === 1 && isInSet(sets[a], character)) moved.push(pc + 1);
      if (op === 2 || op === 3) seen.add(pc + a).add(pc + (op === 2 ? b : a));
      if (op === 4 && [state.before === undefined, character < 0, edge, !edge][a]) seen.add(pc + 1);
      if (op === 9 && a > 0) entered.push(pc);
      if (op === 9 && (b || !a)) seen.add(pc + 2);
    }
    return follow(state, character, threads(moved, isWordCode(character), entered));
  }

  function follow(state: Threads, character: number, after: Threads): Threads {
    state.next.set(character, after);
    return after;
  }

  /** Moves the counted runs over a character, and returns where those that may end lead. */
  function count(runs: Map<number, Set<number>>, state: Threads, character: number, at: number): number[] {
    for (const pc of state.entered) {
      // Of an optional run, only the latest start matters.
      runs.set(pc, ((code[3 * pc + 2] ? undefined : runs.get(pc)) ?? new Set<number>()).add(at));
    }
    const exits = [];
    for (const [pc, starts] of runs) {
      const [, length, optional] = instruction(code, pc);
      const takes = isInSet(sets[code[3 * pc + 4] as number], character);
      if (takes && (starts.delete(at + 1 - length) || optional)) exits.push(pc + 2);
      if (!takes || starts.size === 0) runs.delete(pc);
    }
    return exits;
  }

  function test(text: string): boolean {
    if (short && text.length <= 10_000) return short.test(text);
    const runs = new Map<number, Set<number>>();
    let state = known.get("/undefined/") ?? threads([]);
    for (let index = 0, at = 0; index < text.length; at++) {
      const character = text.codePointAt(index) as number;
      index += character > 0xffff ? 2 : 1;
      state = state.next.get(character) ?? step(state, character);
      if (!state.places) return true;
      if (runs.size > 0 || state.entered.length > 0) {
        state = threads([...state.places, ...count(runs, state, character, at)], state.before);
      }
    }
    return !(state.next.get(-1) ?? step(state, -1)).places;
  }
  return { test };
}

// @helper backtracker
/** For lookaround and backreferences. It gives up after a number of steps. */
export function backtracker(code: readonly number[], sets: CharacterSets, slotCount: number): Matcher {
  function test(source: string): boolean {
    const text = Array.from(source, (character) => character.codePointAt(0));
    let steps = 1_000_000 + 200 * text.length;

    /** `seen` holds, for each instruction, a bit for each position. */
    function run(first: number, from: number, given: number[], seen: Map<number, number>[]): number[] | undefined {
      const stack: [number, number, number[]][] = [[first, from, given]];
      for (let top; (top = stack.pop()); ) {
        const [pc] = top;
        let [, at, slots] = top;
        if (--steps < 0) throw refusal("limit", "takes too many steps to match a pattern");
        const [op, a, b] = instruction(code, pc);
        let [ok, to] = [true, pc + 1];
        if (op === 0) return slots; // match
        if (op === 1) {
          [ok, at] = [isInSet(sets[a], text[b < 0 ? at - 1 : at]), at + b]; // character
        } else if (op === 2) {
          const bits = (seen[pc] ??= new Map<number, number>()); // split
          const word = bits.get(at >> 5) ?? 0;
          [ok, to] = [(word & (1 << at)) === 0, pc + a];
          if (ok) stack.push([pc + b, at, slots]);
          if (slotCount === 0) bits.set(at >> 5, word | (1 << at));
        } else if (op === 3) {
          to = pc + a; // jump
        } else if (op === 4) {
          const edge = isWordCode(text[at - 1]) !== isWordCode(text[at]); // edge
          ok = [at === 0, at === text.length, edge, !edge][a] as boolean;
        } else if (op === 5) {
          const inner = run(pc + 1, at, slots, []); // lookaround
          [ok, to, slots] = [!inner === Boolean(a), b, inner ?? slots];
        } else if (op === 6) {
          slots = slots.map((slot, index) => (index !== a ? slot : b ? at : -1)); // save or unset
        } else if (op === 7) {
          const [low = -1, high = -1] = slots.slice(a, a + 2); // backreference
          const length = low < 0 || high < 0 ? 0 : high - low;
          const start = b < 0 ? at - length : at;
          for (let n = 0; ok && n < length; n++) ok = text[start + n] === text[low + n];
          [at, steps] = [at + length * b, steps - length];
        } else if (op === 9) {
          const [, chars, way] = instruction(code, pc + 1); // run
          let left = a;
          for (to = pc + 2; left > 0 && isInSet(sets[chars], text[way < 0 ? at - 1 : at]); at += way) {
            if (b) stack.push([to, at, slots]);
            [left, steps] = [left - 1, steps - 1];
          }
          ok = b === 1 || left === 0;
        } else {
          ok = slots[a] !== at; // moved on
        }
        if (ok) stack.push([to, at, slots]);
      }
      return undefined;
    }

    const [seen, last] = [[] as Map<number, number>[], code[0] === 4 && code[1] === 0 ? 0 : text.length];
    for (let at = 0; at <= last; at++) {
      if (run(0, at, new Array<number>(slotCount).fill(-1), seen)) return true;
    }
    return false;
  }
  return { test };
}
