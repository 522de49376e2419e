package runtime;

import java.math.BigDecimal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;

// @helper JsonRules
/** CEL's operators and macros, where Java's own mean something else. */
final class JsonRules {
    // @member JsonRules
    private JsonRules() {}

    // @member hold
    public static <T> void hold(JsonTape t, int v, T model, Predicate<T> rule, String id,
            String message) {
        try {
            if (rule.test(model)) {
                return;
            }
        } catch (EvaluationException failure) {
            String why = JsonSupport.clipped(failure.getMessage(), 200);
            message += " (could not evaluate: " + why + ")";
        }
        t.noteFlaw(v, new Violation("", "x-invariants", message, Optional.of(id), List.of()));
    }

    // @member refuseOutput
    /** Refuses a decision's output that breaks its schema. */
    public static void refuseOutput(List<Violation> faults) {
        if (!faults.isEmpty()) {
            throw new EvaluationException("output", ValidationException.listed(faults));
        }
    }

    // @member lazy
    /** Works the value out when it is first needed, and keeps it or its error. */
    public static <T> Supplier<T> lazy(Supplier<T> compute) {
        return new Supplier<>() {
            private T value;
            private EvaluationException failure;

            @Override
            public T get() {
                try {
                    value = value == null && failure == null ? compute.get() : value;
                } catch (EvaluationException thrown) {
                    failure = thrown;
                }
                if (failure != null) {
                    throw failure;
                }
                return value;
            }
        };
    }

    // @member need
    public static <T> T need(Optional<T> member, String key) {
        return member.orElseThrow(() -> new EvaluationException("absent", key));
    }

    // @member needMaybe
    public static <T> Optional<T> needMaybe(Maybe<T> member, String key) {
        if (member.isAbsent()) {
            throw new EvaluationException("absent", key);
        }
        return member.toOptional();
    }

    // @member needSolid
    public static <T> T needSolid(Optional<T> value, String code) {
        return value.orElseThrow(() -> new EvaluationException(code));
    }

    // @member presentOr
    public static <T> Optional<T> presentOr(Maybe<T> member, Optional<T> fallback) {
        return member.isAbsent() ? fallback : member.toOptional();
    }

    // @member afterwards
    /** Gives the second, once the first has been worked out. */
    public static boolean afterwards(Object first, boolean second) {
        return second;
    }

    // @member itemAt
    public static <T> T itemAt(List<T> items, long index) {
        if (index < 0 || index >= items.size()) {
            throw new EvaluationException("index");
        }
        return items.get((int) index);
    }

    // @member lookUp
    public static <T> T lookUp(Map<String, T> members, String key) {
        return need(Optional.ofNullable(members.get(key)), key);
    }

    // @member hasKey
    public static boolean hasKey(String key, Map<String, ?> members) {
        return members.containsKey(key);
    }

    // @member isSame
    /** Unlike equals, it takes 0.0 for -0.0, and no NaN for itself. */
    public static boolean isSame(Object a, Object b) {
        if (a instanceof Double x && b instanceof Double y) {
            return x.doubleValue() == y.doubleValue();
        }
        if (a instanceof Optional<?> x && b instanceof Optional<?> y) {
            return x.isPresent()
                    && y.isPresent() ? isSame(x.get(), y.get()) : x.isEmpty() == y.isEmpty();
        }
        if (a instanceof List<?> x && b instanceof List<?> y) {
            var others = y.iterator();
            return x.size() == y.size() && x.stream().allMatch(item -> isSame(item, others.next()));
        }
        return a.equals(b);
    }

    // @member isIn
    public static boolean isIn(Object value, List<?> items) {
        return items.stream().anyMatch(item -> isSame(value, item));
    }

    // @member joinLists
    public static <T> List<T> joinLists(List<T> a, List<T> b) {
        var joined = new ArrayList<T>(a);
        joined.addAll(b);
        return Collections.unmodifiableList(joined);
    }

    // @member listSize
    public static long listSize(List<?> items) {
        return items.size();
    }

    // @member mapSize
    public static long mapSize(Map<?, ?> members) {
        return members.size();
    }

    // @member textSize
    public static long textSize(String text) {
        return text.codePointCount(0, text.length());
    }

    // @member orderOf
    /** CEL's order, in which a NaN is neither before nor after anything. */
    private static int orderOf(Object a, Object b) {
        if (a instanceof Double x && b instanceof Double y) {
            return x < y ? -1 : x > y ? 1 : 0;
        }
        if (a instanceof Long x && b instanceof Long y) {
            return x.compareTo(y);
        }
        if (a instanceof BigDecimal x && b instanceof BigDecimal y) {
            return x.compareTo(y);
        }
        if (a instanceof Instant x && b instanceof Instant y) {
            return x.compareTo(y);
        }
        return JsonSupport.compareText((String) a, (String) b);
    }

    // @member firstBy
    private static <T> T firstBy(List<T> items, Comparator<T> order) {
        T best = itemAt(items, 0);
        for (T item : items) {
            best = order.compare(item, best) < 0 ? item : best;
        }
        return best;
    }

    // @member least
    public static <T> T least(List<T> items) {
        return firstBy(items, JsonRules::orderOf);
    }

    // @member greatest
    public static <T> T greatest(List<T> items) {
        return firstBy(items, (a, b) -> orderOf(b, a));
    }

    // @member isSorted
    public static boolean isSorted(List<?> items) {
        for (int i = 1; i < items.size(); i++) {
            if (orderOf(items.get(i - 1), items.get(i)) > 0) {
                return false;
            }
        }
        return true;
    }

    // @member shiftCase
    /** Changes the ASCII letters of one case to the other. Each is given by its first letter. */
    public static String shiftCase(String text, char from, char to) {
        char[] letters = text.toCharArray();
        for (int i = 0; i < letters.length; i++) {
            if (letters[i] >= from && letters[i] < from + 26) {
                letters[i] = (char) (letters[i] - from + to);
            }
        }
        return new String(letters);
    }

    // @member isWhiteSpace
    private static boolean isWhiteSpace(char c) {
        return c >= '\t' && c <= '\r' || c == 0x85 || Character.isSpaceChar(c);
    }

    // @member trimmed
    /** By Unicode's White_Space, which neither trim nor strip follows. */
    public static String trimmed(String text) {
        int from = 0;
        int to = text.length();
        while (from < to && isWhiteSpace(text.charAt(from))) {
            from++;
        }
        while (from < to && isWhiteSpace(text.charAt(to - 1))) {
            to--;
        }
        return text.substring(from, to);
    }

    // @member asUuid
    public static Uuid asUuid(String text) {
        return new Uuid(text);
    }

    // @member asBytes
    public static Bytes asBytes(String text) {
        try {
            return Bytes.parse(text);
        } catch (IllegalArgumentException malformed) {
            throw new EvaluationException("output", "text that is not base64 for bytes");
        }
    }

    // @member settledBy
    /** Lets one item that gives the verdict outweigh any error. */
    private static <T> boolean settledBy(boolean verdict, List<T> items, Predicate<T> test) {
        EvaluationException first = null;
        for (T item : items) {
            try {
                if (test.test(item) == verdict) {
                    return verdict;
                }
            } catch (EvaluationException failure) {
                first = first == null ? failure : first;
            }
        }
        if (first != null) {
            throw first;
        }
        return !verdict;
    }

    // @member forAll
    public static <T> boolean forAll(List<T> items, Predicate<T> test) {
        return settledBy(false, items, test);
    }

    // @member exists
    public static <T> boolean exists(List<T> items, Predicate<T> test) {
        return settledBy(true, items, test);
    }

    // @member both
    public static boolean both(BooleanSupplier... tests) {
        return forAll(List.of(tests), BooleanSupplier::getAsBoolean);
    }

    // @member either
    public static boolean either(BooleanSupplier... tests) {
        return exists(List.of(tests), BooleanSupplier::getAsBoolean);
    }

    // @member existsOne
    public static <T> boolean existsOne(List<T> items, Predicate<T> test) {
        return keepWhere(items, test).size() == 1;
    }

    // @member keepWhere
    public static <T> List<T> keepWhere(List<T> items, Predicate<T> test) {
        return items.stream().filter(test).toList();
    }

    // @member mapAll
    public static <T, U> List<U> mapAll(List<T> items, Function<T, U> change) {
        return items.stream().map(change).toList();
    }

    // @member mapWhere
    public static <T, U> List<U> mapWhere(List<T> items, Predicate<T> test, Function<T, U> change) {
        return items.stream().filter(test).map(change).toList();
    }
}
