package runtime;

import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

// @helper JsonSupport
/** Small helpers of the checks and readers. */
final class JsonSupport {
    // @member JsonSupport
    private JsonSupport() {}

    // @member newCodec
    public static <T> JsonCodec<T> newCodec(
            JsonReport.Check check, JsonTape.Read<T> read, JsonWriter.Write<T> write) {
        return new JsonCodec<>(check, read, write);
    }

    // @member refusalOf
    public static ValidationException refusalOf(List<Violation> errors, boolean truncated) {
        return new ValidationException(errors, truncated);
    }

    // @member countTrue
    public static int countTrue(boolean... outcomes) {
        int total = 0;
        for (boolean outcome : outcomes) {
            total += outcome ? 1 : 0;
        }
        return total;
    }

    // @member stringSet
    public static Set<String> stringSet(String... items) {
        return new HashSet<>(List.of(items));
    }

    // @member unpackStrings
    /** The strings of a JSON array. So many would not fit a method as constants. */
    public static String[] unpackStrings(String array) {
        return JsonScanner.scanTrusted(array).readList(0, JsonTape::text).toArray(new String[0]);
    }

    // @member withKeys
    public static <K, L, T> Map<L, T> withKeys(Map<K, T> members, Function<K, L> change) {
        var changed = new LinkedHashMap<L, T>();
        members.forEach((key, value) -> changed.put(change.apply(key), value));
        return Collections.unmodifiableMap(changed);
    }

    // @member withExtra
    /** Adds to a builder's members, or to a copy if a value has been built from them. */
    public static <T> Map<String, T> withExtra(Map<String, T> members, String key, T value) {
        Map<String, T> own = members;
        if (!(own instanceof LinkedHashMap)) {
            own = members.isEmpty() ? new LinkedHashMap<>() : new LinkedHashMap<>(members);
        }
        own.put(key, value);
        return own;
    }

    // @member frozenExtras
    /** A builder's members, as a value may hold them. Unlike Map.copyOf, it keeps the order. */
    public static <T> Map<String, T> frozenExtras(Map<String, T> members) {
        return members instanceof LinkedHashMap ? Collections.unmodifiableMap(members) : members;
    }

    // @member withRedacted
    /** The members as they may be printed, without the values of these keys. */
    public static Map<String, Object> withRedacted(Map<String, ?> members, String... keys) {
        var shown = new LinkedHashMap<String, Object>(members);
        for (String key : keys) {
            shown.replace(key, "<redacted>");
        }
        return shown;
    }

    // @member clipped
    /** Cuts text from a document short, so that no message grows with the document. */
    static String clipped(String text, int most) {
        if (text.codePointCount(0, Math.min(text.length(), 2 * most + 1)) <= most) {
            return text;
        }
        return text.substring(0, text.offsetByCodePoints(0, most)) + "...";
    }

    // @member pointerStep
    static String pointerStep(String key) {
        return "/" + key.replace("~", "~0").replace("/", "~1");
    }

    // @member compareText
    /** Orders by code point, where compareTo orders by UTF-16 unit. */
    public static int compareText(String a, String b) {
        for (int i = 0; i < Math.min(a.length(), b.length()); i++) {
            if (a.charAt(i) != b.charAt(i)) {
                return a.codePointAt(i) - b.codePointAt(i);
            }
        }
        return a.length() - b.length();
    }
}
