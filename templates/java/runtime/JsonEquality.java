package runtime;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;

// @helper JsonEquality
/** Tells whether values on a tape are equal, for enum, const and uniqueItems. */
final class JsonEquality {
    // @member JsonEquality
    private JsonEquality() {}

    // @member fingerprint
    /** Is equal for equal JSON values: 1 is 1.0, and is not true. */
    public static Object fingerprint(JsonTape t, int v) {
        if (t.isString(v)) {
            return t.text(v);
        } else if (t.isBoolean(v)) {
            return t.readBool(v);
        } else if (t.isInteger(v) && Math.abs(t.number(v)) < 0x1p53) {
            return (long) t.number(v);
        }
        return List.of(addFingerprint(new StringBuilder(), t, v).toString());
    }

    // @member addFingerprint
    private static StringBuilder addFingerprint(StringBuilder to, JsonTape t, int v) {
        if (t.isString(v)) {
            to.append('"').append(t.text(v).length()).append(':').append(t.text(v));
        } else if (t.isArray(v)) {
            to.append('[');
            for (int x = v + 1; x < t.end(v); x = t.end(x)) {
                addFingerprint(to, t, x);
            }
        } else if (t.isObject(v)) {
            var keys = new TreeMap<String, Integer>();
            for (int k = v + 1; k < t.end(v); k = t.end(k + 1)) {
                keys.put(t.text(k), k);
            }
            to.append('{');
            for (int k : keys.values()) {
                addFingerprint(addFingerprint(to, t, k), t, k + 1);
            }
        } else if (!t.isNumber(v)) {
            to.append(t.isNull(v) ? 'n' : t.readBool(v) ? 't' : 'f');
        } else if (t.isInteger(v) && Math.abs(t.number(v)) < 0x1p53) {
            to.append((long) t.number(v));
        } else if (t.fitsDouble(v)) {
            to.append('~').append(Double.doubleToRawLongBits(t.number(v)));
        } else {
            to.append(JsonDecimals.decimalKey(t.exactly(v)));
        }
        return to.append(';');
    }

    // @member fingerprints
    private static Set<Object> fingerprints(JsonTape t, int v) {
        var found = new HashSet<Object>();
        for (int x = v + 1; x < t.end(v); x = t.end(x)) {
            found.add(fingerprint(t, x));
        }
        return found;
    }

    // @member valueSet
    /** The fingerprints of a JSON array's items. */
    public static Set<Object> valueSet(String array) {
        return fingerprints(JsonScanner.scanTrusted(array), 0);
    }

    // @member isUnique
    public static boolean isUnique(JsonTape t, int v) {
        for (int x = v + 1; x < t.end(v); x++) {
            if (!t.isString(x) || t.count(v) > 32) {
                return t.count(v) < 2 || fingerprints(t, v).size() == t.count(v);
            }
            for (int earlier = v + 1; earlier < x; earlier++) {
                if (t.text(earlier).equals(t.text(x))) {
                    return false;
                }
            }
        }
        return true;
    }
}
