package runtime;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;

// @helper JsonReport
/** Gathers errors. Each method that records one returns whether the check should stop there. */
final class JsonReport {
    // @member QUIET
    /** Records nothing, and so stops a check at its first fault. */
    public static final JsonReport QUIET = new JsonReport(null, 0);

    // @member
    private final JsonTape t;
    /** How many unions within each other may yet be explained. */
    private final int depth;
    private final List<Finding> found = new ArrayList<>();
    private final Set<Finding> recorded = new HashSet<>();
    /** How many errors there are, with their causes. */
    private long total;
    /** Whether there are more errors than can be reported. */
    private boolean isFull;
    private final Set<Long> seen = new HashSet<>();

    // @member Check
    /** Tests a value. */
    public interface Check {
        boolean test(JsonTape t, int v, JsonReport r);
    }

    // @member Finding
    /** A violation whose place is still an index on the tape. */
    record Finding(int at, Violation fault) {}

    // @member Attempt
    private record Attempt(String name, Check check, int v) {}

    // @member Miss
    private record Miss(String why, List<Violation> faults, boolean truncated) {}

    // @member
    /** Gives findings their paths, within a refusal's bounds. The first is always kept. */
    private static final class Placing {
        private static final int MAX_PATH_BYTES = 1 << 20;

        private final JsonTape t;
        private final List<Finding> waiting;
        private final List<Violation> faults = new ArrayList<>();
        private final StringBuilder path = new StringBuilder();
        private int done;
        private long taken;
        private long pathBytes;
        private boolean isSpent;

        Placing(JsonTape t, List<Finding> found) {
            this.t = t;
            waiting = found.stream().sorted(Comparator.comparingInt(Finding::at)).toList();
        }

        private boolean hasMore() {
            return done < waiting.size() && !isSpent;
        }

        void visit(int v) {
            while (hasMore() && waiting.get(done).at == v) {
                faults.addAll(fitted(List.of(waiting.get(done++).fault)));
            }
            int size = path.length();
            for (int i = 0, x = v + 1; x < t.end(v) && hasMore(); i++, x = t.end(x)) {
                x += t.isObject(v) ? 1 : 0;
                if (waiting.get(done).at < t.end(x)) {
                    path.setLength(size);
                    path.append(t.isObject(v) ? JsonSupport.pointerStep(t.text(x - 1)) : "/" + i);
                    visit(x);
                }
            }
        }

        private List<Violation> fitted(List<Violation> all) {
            var kept = new ArrayList<Violation>();
            for (int i = 0; i < all.size() && !isSpent; i++) {
                Violation fault = all.get(i);
                String whole = path + fault.path();
                pathBytes += whole.getBytes(StandardCharsets.UTF_8).length;
                isSpent = ++taken > 1 && (taken > t.maxErrors || pathBytes > MAX_PATH_BYTES);
                if (!isSpent) {
                    kept.add(new Violation(whole, fault.keyword(), fault.message(), fault.id(),
                            fitted(fault.causes())));
                }
            }
            return List.copyOf(kept);
        }
    }

    // @member JsonReport
    JsonReport(JsonTape t, int depth) {
        this.t = t;
        this.depth = depth;
    }

    // @member refusalBy
    static ValidationException refusalBy(JsonTape t, Check check) {
        var report = new JsonReport(t, 16);
        check.test(t, 0, report);
        return report.asRefusal();
    }

    // @member asRefusal
    ValidationException asRefusal() {
        Miss all = placed(0);
        return new ValidationException(all.faults, all.truncated);
    }

    // @member faultsOf
    /** Their paths start at the attempt's value. */
    private Miss faultsOf(Attempt attempt, int deepest) {
        var report = new JsonReport(t, deepest);
        attempt.check.test(t, attempt.v, report);
        return report.placed(attempt.v);
    }

    // @member placed
    /** Gives each finding its path from the root, in one walk. */
    private Miss placed(int root) {
        var placing = new Placing(t, found);
        placing.visit(root);
        placing.faults.sort(Comparator.comparing(Violation::path, JsonSupport::compareText)
                .thenComparing(Violation::keyword)
                .thenComparing(Violation::message, JsonSupport::compareText)
                .thenComparing(fault -> fault.id().orElse("")));
        return new Miss("", placing.faults, isFull || placing.isSpent);
    }

    // @member countWithCauses
    private static long countWithCauses(List<Violation> faults) {
        return faults.stream().mapToLong(fault -> 1 + countWithCauses(fault.causes())).sum();
    }

    // @member addFinding
    /** Returns whether it is time to stop. */
    boolean addFinding(int v, Violation fault) {
        var bare = new Violation("", fault.keyword(), fault.message(), fault.id(), List.of());
        if (!isFull && recorded.add(new Finding(v, bare))) {
            found.add(new Finding(v, fault));
            total += 1 + countWithCauses(fault.causes());
            isFull = total > Math.max(t.maxErrors, 1);
        }
        return isFull;
    }

    // @member explain
    private boolean explain(int v, String keyword, String message, List<Violation> causes) {
        return addFinding(v, new Violation("", keyword, message, Optional.empty(), causes));
    }

    // @member explainNearest
    private boolean explainNearest(int v, String keyword, String message, List<Attempt> attempts) {
        Miss miss = nearest(attempts);
        isFull = explain(v, keyword, message + miss.why, miss.faults) || miss.truncated;
        return isFull;
    }

    // @member quoteKey
    private static String quoteKey(String key) {
        return JsonWriter.quoted(JsonSupport.clipped(key, 100));
    }

    // @member stop
    public boolean stop(int v, String keyword, String message) {
        return this == QUIET || explain(v, keyword, message, List.of());
    }

    // @member missing
    public boolean missing(int v, String keyword, String... keys) {
        if (this == QUIET) {
            return true;
        }
        var absent = new StringJoiner(", ", "must have ", "");
        for (String key : keys) {
            if (!t.has(v, key)) {
                absent.add(quoteKey(key));
            }
        }
        return stop(v, keyword, absent.toString());
    }

    // @member unexpected
    public boolean unexpected(int v, String keyword, int k) {
        return this == QUIET || stop(v, keyword, "must not have " + quoteKey(t.text(k)));
    }

    // @member distance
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

    // @member nearest
    /** Finds the attempt that came closest. */
    private Miss nearest(List<Attempt> attempts) {
        if (depth == 0 || attempts.isEmpty()) {
            return new Miss("", List.of(), false);
        }
        // Only the winner is explained in depth, or the work would double at each level.
        int brief = attempts.size() > 1 ? Math.min(depth - 1, 1) : depth - 1;
        Attempt best = null;
        Miss miss = null;
        for (Attempt attempt : attempts) {
            Miss own = faultsOf(attempt, brief);
            if (miss == null || distance(own.faults) < distance(miss.faults)) {
                best = attempt;
                miss = own;
            }
        }
        if (brief < depth - 1 && miss.faults.stream().anyMatch(each -> !each.causes().isEmpty())) {
            miss = faultsOf(best, depth - 1);
        }
        Violation first = miss.faults.get(0);
        String place = (best.name + " " + JsonSupport.clipped(first.path(), 200)).strip();
        String why = "; " + (place + " " + first.message()).strip();
        return new Miss(why, miss.faults, miss.truncated);
    }

    // @member noOption
    /** For a union that is only a list of types and values. */
    public boolean noOption(int v, String keyword, String cause, String message) {
        return this == QUIET
                || explain(v, keyword, message, List.of(new Violation("", cause, message)));
    }

    // @member noMatch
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
        return explainNearest(v, keyword, "matches no option", attempts);
    }

    // @member noFittingMatch
    /** Judges a choice by the options with the fewest misfits. One with any cannot pass. */
    public boolean noFittingMatch(int v, String keyword, int[] misfits, Check... options) {
        int fewest = Arrays.stream(misfits).min().orElseThrow();
        var passed = new ArrayList<String>();
        var attempts = new ArrayList<Attempt>();
        for (int i = 0; i < options.length; i++) {
            if (misfits[i] != fewest) {
                continue;
            }
            if (fewest == 0 && options[i].test(t, v, QUIET)) {
                passed.add(Integer.toString(i + 1));
            }
            attempts.add(new Attempt("nearest is option " + (i + 1) + ":", options[i], v));
        }
        if (passed.isEmpty()) {
            return explainNearest(v, keyword, "matches no option", attempts);
        }
        return keyword.equals("oneOf") && passed.size() > 1
                && stop(v, keyword, "must match one option, not " + String.join(" and ", passed));
    }

    // @member noTaggedMatch
    /** Explains the options that the value's tag selects, which have all failed. */
    public boolean noTaggedMatch(int v, String keyword, Check... options) {
        if (this == QUIET) {
            return true;
        }
        var attempts = new ArrayList<Attempt>();
        for (Check option : options) {
            attempts.add(new Attempt("", option, v));
        }
        return explainNearest(v, keyword, "breaks the option for its tag", attempts);
    }

    // @member unknownTag
    public boolean unknownTag(int v, String keyword, String key, String message, Check... options) {
        if (this == QUIET || !t.isObject(v) || !t.has(v, key)) {
            return noMatch(v, keyword, options);
        }
        var cause = new Violation(JsonSupport.pointerStep(key), "enum", message);
        String why = quoteKey(key) + " " + message;
        return explain(v, keyword, "matches no option; " + why, List.of(cause));
    }

    // @member noneContained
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

    // @member badName
    public boolean badName(int v, int k, Check wanted) {
        if (this == QUIET) {
            return true;
        }
        String why = nearest(List.of(new Attempt("a name", wanted, k))).why;
        return stop(v, "propertyNames", "must not have " + quoteKey(t.text(k)) + why);
    }

    // @member remember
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
