package runtime;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeSet;

/** Gathers errors. Each method that records one returns whether the check should stop there. */
final class JsonReport {
    /** Records nothing, and so stops a check at its first fault. */
    public static final JsonReport QUIET = new JsonReport(null, 0);

    private final JsonTape t;
    /** How many unions within each other may yet be explained. */
    private final int depth;
    private final List<Finding> found = new ArrayList<>();
    private final Set<Long> seen = new HashSet<>();

    /** Tests a value. */
    public interface Check {
        boolean test(JsonTape t, int v, JsonReport r);
    }

    /** A violation whose place is still an index on the tape. */
    record Finding(int at, Violation fault) {}

    private record Attempt(String name, Check check, int v) {}

    private record Miss(String why, List<Violation> faults) {}

    private JsonReport(JsonTape t, int depth) {
        this.t = t;
        this.depth = depth;
    }

    static List<Violation> everyFault(JsonTape t, Check check) {
        return faultsOf(t, new Attempt("", check, 0), 16);
    }

    /** Their paths start at the attempt's value. */
    private static List<Violation> faultsOf(JsonTape t, Attempt attempt, int depth) {
        var report = new JsonReport(t, depth);
        attempt.check.test(t, attempt.v, report);
        return placed(t, attempt.v, report.found);
    }

    /** Gives each finding its path from the root, in one walk. */
    static List<Violation> placed(JsonTape t, int root, List<Finding> found) {
        var sorted = new TreeSet<>(Comparator.comparing(Violation::path, JsonSupport::compareText)
                .thenComparing(Violation::keyword)
                .thenComparing(Violation::message, JsonSupport::compareText)
                .thenComparing(fault -> fault.id().orElse("")));
        var inOrder = found.stream().sorted(Comparator.comparingInt(Finding::at)).toList();
        placeFrom(t, root, "", inOrder, 0, sorted);
        return List.copyOf(sorted);
    }

    /** Returns how many findings have been placed, given that {@code done} had been. */
    private static int placeFrom(
            JsonTape t, int v, String path, List<Finding> found, int done, Set<Violation> to) {
        while (done < found.size() && found.get(done).at == v) {
            to.add(found.get(done++).fault.beneath(path));
        }
        for (int i = 0, x = v + 1; x < t.end(v) && done < found.size(); i++, x = t.end(x)) {
            x += t.isObject(v) ? 1 : 0;
            if (found.get(done).at < t.end(x)) {
                String step = t.isObject(v) ? JsonSupport.pointerStep(t.text(x - 1)) : "/" + i;
                done = placeFrom(t, x, path + step, found, done, to);
            }
        }
        return done;
    }

    private boolean explain(int v, String keyword, String message, List<Violation> causes) {
        found.add(new Finding(v, new Violation("", keyword, message, Optional.empty(), causes)));
        return false;
    }

    public boolean stop(int v, String keyword, String message) {
        return this == QUIET || explain(v, keyword, message, List.of());
    }

    public boolean missing(int v, String keyword, String... keys) {
        if (this == QUIET) {
            return true;
        }
        var absent = new StringJoiner(", ", "must have ", "");
        for (String key : keys) {
            if (!t.has(v, key)) {
                absent.add(JsonWriter.quoted(key));
            }
        }
        return stop(v, keyword, absent.toString());
    }

    public boolean unexpected(int v, String keyword, int k) {
        return this == QUIET || stop(v, keyword, "must not have " + JsonWriter.quoted(t.text(k)));
    }

    /** Puts the wrong kind of value, then the wrong constant, further off than any detail. */
    private static double distance(List<Violation> faults) {
        double total = 0;
        for (Violation fault : faults) {
            boolean isListed = fault.keyword().equals("const") || fault.keyword().equals("enum");
            if (!fault.path().isEmpty()) {
                total += isListed && fault.path().lastIndexOf('/') == 0 ? 1e4 : 1;
            } else if (!fault.causes().isEmpty()) {
                total += distance(fault.causes());
            } else if (fault.keyword().equals("type") || fault.keyword().equals("false")) {
                total += 1e12;
            } else {
                total += isListed ? 1e8 : 1;
            }
        }
        return total;
    }

    /** Finds the attempt that came closest. */
    private Miss nearest(List<Attempt> attempts) {
        if (depth == 0 || attempts.isEmpty()) {
            return new Miss("", List.of());
        }
        // Only the winner is explained in depth, or the work would double at each level.
        int brief = attempts.size() > 1 ? Math.min(depth - 1, 1) : depth - 1;
        Attempt best = null;
        List<Violation> faults = List.of();
        for (Attempt attempt : attempts) {
            List<Violation> own = faultsOf(t, attempt, brief);
            if (best == null || distance(own) < distance(faults)) {
                best = attempt;
                faults = own;
            }
        }
        if (brief < depth - 1 && faults.stream().anyMatch(fault -> !fault.causes().isEmpty())) {
            faults = faultsOf(t, best, depth - 1);
        }
        String place = (best.name + " " + faults.get(0).path()).strip();
        return new Miss("; " + (place + " " + faults.get(0).message()).strip(), faults);
    }

    /** For a union that is only a list of types and values. */
    public boolean noOption(int v, String keyword, String cause, String message) {
        return this == QUIET
                || explain(v, keyword, message, List.of(new Violation("", cause, message)));
    }

    public boolean noMatch(int v, String keyword, Check... options) {
        if (this == QUIET) {
            return true;
        }
        var passed = new StringJoiner(" and ");
        var attempts = new ArrayList<Attempt>();
        for (int i = 0; i < options.length; i++) {
            if (options[i].test(t, v, QUIET)) {
                passed.add(Integer.toString(i + 1));
            }
            attempts.add(new Attempt("nearest is option " + (i + 1) + ":", options[i], v));
        }
        if (passed.length() > 0) {
            return stop(v, keyword, "must match one option, not " + passed);
        }
        Miss miss = nearest(attempts);
        return explain(v, keyword, "matches no option" + miss.why, miss.faults);
    }

    /** As noMatch, given only the options that the value's tag selects. */
    public boolean noTaggedMatch(int v, String keyword, Check... options) {
        if (this == QUIET) {
            return true;
        }
        var attempts = new ArrayList<Attempt>();
        for (Check option : options) {
            if (option.test(t, v, QUIET)) {
                return stop(v, keyword, "must match one option, not several");
            }
            attempts.add(new Attempt("", option, v));
        }
        Miss miss = nearest(attempts);
        return explain(v, keyword, "breaks the option for its tag" + miss.why, miss.faults);
    }

    public boolean unknownTag(int v, String keyword, String key, String message, Check... options) {
        if (this == QUIET || !t.isObject(v) || !t.has(v, key)) {
            return noMatch(v, keyword, options);
        }
        var cause = new Violation(JsonSupport.pointerStep(key), "enum", message);
        String why = JsonWriter.quoted(key) + " " + message;
        return explain(v, keyword, "matches no option; " + why, List.of(cause));
    }

    public boolean noneContained(int v, Check wanted) {
        if (this == QUIET) {
            return true;
        }
        var attempts = new ArrayList<Attempt>();
        for (int x = v + 1; x < t.end(v) && attempts.size() < 100; x = t.end(x)) {
            attempts.add(new Attempt("nearest is item " + attempts.size() + ":", wanted, x));
        }
        return stop(v, "contains", "must have a matching item" + nearest(attempts).why);
    }

    public boolean badName(int v, int k, Check wanted) {
        if (this == QUIET) {
            return true;
        }
        String why = nearest(List.of(new Attempt("a name", wanted, k))).why;
        return stop(v, "propertyNames", "must not have " + JsonWriter.quoted(t.text(k)) + why);
    }

    /** Runs a check once for each value, however many routes lead to it. */
    public boolean remember(JsonTape tape, int v, int id, Check once) {
        if (this != QUIET) {
            return !seen.add((long) id << 32 | v) || once.test(tape, v, this);
        }
        if (id >= tape.verdicts.length) {
            tape.verdicts = Arrays.copyOf(tape.verdicts, id + 1);
        }
        if (tape.verdicts[id] == null) {
            tape.verdicts[id] = new byte[tape.end(0) / 4 + 1];
        }
        byte[] known = tape.verdicts[id]; // Two bits to a value.
        if ((known[v / 4] >> v % 4 * 2 & 1) == 0) {
            int verdict = once.test(tape, v, QUIET) ? 3 : 1;
            known[v / 4] |= (byte) (verdict << v % 4 * 2);
        }
        return (known[v / 4] >> v % 4 * 2 & 2) != 0;
    }
}
