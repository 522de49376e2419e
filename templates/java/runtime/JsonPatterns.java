package runtime;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Predicate;

// @helper JsonPatterns
/** Runs compiled patterns. java.util.regex can take exponential time, or run out of stack. */
final class JsonPatterns {
    // @member JsonPatterns
    private JsonPatterns() {}

    // @member numbersIn
    private static int[] numbersIn(String list) {
        return Arrays.stream(list.split(" "))
                .filter(n -> !n.isEmpty())
                .mapToInt(Integer::parseInt)
                .toArray();
    }

    // @member rankAmong
    /** How many of the sorted numbers are at most the code point. */
    private static int rankAmong(int[] sorted, int code) {
        int at = Arrays.binarySearch(sorted, code);
        return at < 0 ? ~at : at + 1;
    }

    // @member automaton
    /**
     * For a pattern that was compiled to a table. Its strings hold small numbers, counted from '#'.
     * Each run of code points has a column, and column 0 is the end of the text. State 0 has
     * failed, 1 has matched and 2 is the start.
     */
    public static Predicate<String> automaton(String runs, String columns, String table) {
        int[] starts = numbersIn(runs);
        int width = table.indexOf('#' + 1);
        byte[] ascii = new byte[128];
        for (int c = 0; c < ascii.length; c++) {
            ascii[c] = (byte) (columns.charAt(rankAmong(starts, c) - 1) - '#');
        }
        return text -> {
            int state = 2;
            for (int i = 0; i < text.length() && state > 1; ) {
                int c = text.codePointAt(i);
                int column = c < 128 ? ascii[c] : columns.charAt(rankAmong(starts, c) - 1) - '#';
                state = table.charAt(state * width + column) - '#';
                i += Character.charCount(c);
            }
            return table.charAt(state * width) == '#' + 1;
        };
    }

    // @member Subject
    /**
     * A program at work on one text.
     *
     * @param code three numbers to an instruction
     * @param sets for each set, the code points at which it starts and stops by turns
     */
    private record Subject(int[] code, int[][] sets, int[] chars) {
        /** Whether the next character, or with way -1 the previous one, is in the set. */
        boolean takes(int set, int way, int at) {
            int i = way < 0 ? at - 1 : at;
            return i >= 0 && i < chars.length && rankAmong(sets[set], chars[i]) % 2 == 1;
        }

        boolean isWord(int at) {
            int c = at >= 0 && at < chars.length ? chars[at] : 0;
            return c == '_' || c < 128 && Character.isLetterOrDigit(c);
        }

        /** The kinds are start, end, word boundary, and no boundary. */
        boolean isAtEdge(int kind, int at) {
            return kind < 2
                    ? at == kind * chars.length
                    : isWord(at - 1) != isWord(at) == (kind == 2);
        }
    }

    // @member setsIn
    private static int[][] setsIn(String[] lists) {
        return Arrays.stream(lists).map(JsonPatterns::numbersIn).toArray(int[][]::new);
    }

    // @member simulation
    /** For a pattern whose table would be large. It follows every path at once, in linear time. */
    public static Predicate<String> simulation(String program, String... ranges) {
        int[] code = numbersIn(program);
        int[][] sets = setsIn(ranges);
        return text -> simulate(new Subject(code, sets, text.codePoints().toArray()));
    }

    // @member simulate
    private static boolean simulate(Subject subject) {
        int[] code = subject.code;
        int[] seen = new int[code.length / 3];
        int[] stack = new int[4 * seen.length + 1];
        int[] moved = new int[2 * seen.length];
        int waiting = 0;
        var runs = new HashMap<Integer, ArrayDeque<Integer>>();
        for (int at = 0; ; at++) {
            System.arraycopy(moved, 0, stack, 1, waiting);
            stack[0] = 0;
            int height = waiting + 1;
            waiting = 0;
            while (height > 0) {
                int pc = stack[--height];
                if (seen[pc] == at + 1) {
                    continue;
                }
                seen[pc] = at + 1;
                int op = code[3 * pc];
                int a = code[3 * pc + 1];
                int b = code[3 * pc + 2];
                if (op == 0) { // match
                    return true;
                } else if (op == 1 && subject.takes(a, 1, at)) { // character
                    moved[waiting++] = pc + 1;
                } else if (op == 2) { // split
                    stack[height++] = a;
                    stack[height++] = b;
                } else if (op == 3) { // jump
                    stack[height++] = a;
                } else if (op == 4 && subject.isAtEdge(a, at)) {
                    stack[height++] = pc + 1;
                } else if (op == 9) { // run
                    if (b == 1 || a == 0) {
                        stack[height++] = pc + 2;
                    }
                    if (b == 1) { // Only the latest start matters.
                        runs.remove(pc);
                    }
                    if (a > 0) {
                        runs.computeIfAbsent(pc, key -> new ArrayDeque<>()).add(at);
                    }
                }
            }
            if (at == subject.chars.length) {
                return false;
            }
            for (var each = runs.entrySet().iterator(); each.hasNext(); ) {
                var run = each.next();
                int pc = run.getKey();
                boolean took = subject.takes(code[3 * pc + 4], 1, at);
                boolean full = at + 1 - run.getValue().peek() == code[3 * pc + 1];
                if (took && (full || code[3 * pc + 2] == 1)) {
                    moved[waiting++] = pc + 2;
                }
                if (!took || full && run.getValue().size() == 1) {
                    each.remove();
                } else if (full) {
                    run.getValue().remove();
                }
            }
        }
    }

    // @member backtracking
    /** For a pattern with lookaround or backreferences. It gives up after a number of steps. */
    public static Predicate<String> backtracking(String program, int slotCount, String... ranges) {
        int[] code = numbersIn(program);
        int[][] sets = setsIn(ranges);
        int[] unset = new int[slotCount];
        Arrays.fill(unset, -1);
        return text -> {
            var subject = new Subject(code, sets, text.codePoints().toArray());
            long[] steps = {1_000_000 + 200L * subject.chars.length};
            var seen = new HashSet<Long>();
            boolean isAnchored = code[0] == 4 && code[1] == 0;
            for (int at = 0; at <= (isAnchored ? 0 : subject.chars.length); at++) {
                if (backtrack(subject, new Choice(0, at, unset), seen, steps) != null) {
                    return true;
                }
            }
            return false;
        };
    }

    // @member Choice
    private record Choice(int pc, int at, int[] slots) {}

    // @member backtrack
    /** Returns the slots of a match, or null. */
    private static int[] backtrack(Subject subject, Choice start, Set<Long> seen, long[] steps) {
        int[] code = subject.code;
        var stack = new ArrayDeque<Choice>();
        for (Choice choice = start; choice != null; choice = stack.poll()) {
            int pc = choice.pc;
            int at = choice.at;
            int[] slots = choice.slots;
            for (boolean ok = true; ok; ) {
                if (--steps[0] < 0) {
                    throw new ValidationException("limit",
                            "takes too many steps to match a pattern");
                }
                int a = code[3 * pc + 1];
                int b = code[3 * pc + 2];
                switch (code[3 * pc++]) {
                    case 0 -> { // match
                        return slots;
                    }
                    case 1 -> { // character
                        ok = subject.takes(a, b, at);
                        at += b;
                    }
                    case 2 -> { // split
                        ok = slots.length > 0 || seen.add(pc * (subject.chars.length + 1L) + at);
                        if (ok) {
                            stack.push(new Choice(b, at, slots));
                        }
                        pc = a;
                    }
                    case 3 -> pc = a; // jump
                    case 4 -> ok = subject.isAtEdge(a, at);
                    case 5 -> { // lookaround
                        int[] found = backtrack(subject, new Choice(pc, at, slots),
                                new HashSet<>(), steps);
                        ok = (found != null) == (a == 0);
                        slots = found != null ? found : slots;
                        pc = b;
                    }
                    case 6 -> { // save or unset
                        slots = slots.clone();
                        slots[a] = b == 0 ? -1 : at;
                    }
                    case 7 -> { // backreference
                        int length = slots[a] < 0 || slots[a + 1] < 0 ? 0 : slots[a + 1] - slots[a];
                        int from = b > 0 ? at : at - length;
                        int[] chars = subject.chars;
                        ok = length <= 0 || from >= 0 && from + length <= chars.length
                                && Arrays.equals(chars, slots[a], slots[a + 1], chars, from,
                                        from + length);
                        at += b * length;
                        steps[0] -= length;
                    }
                    case 8 -> ok = slots[a] != at; // moved on
                    default -> { // run
                        int set = code[3 * pc + 1];
                        int way = code[3 * pc + 2];
                        for (pc++; a > 0
                                && subject.takes(set, way, at); a--, steps[0]--, at += way) {
                            if (b == 1) {
                                stack.push(new Choice(pc, at, slots));
                            }
                        }
                        ok = b == 1 || a == 0;
                    }
                }
            }
        }
        return null;
    }
}
