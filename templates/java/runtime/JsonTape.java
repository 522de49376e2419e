package runtime;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

// @helper JsonTape
/** A parsed document. Checks and readers name a value by its index, and its contents follow it. */
final class JsonTape {
    // @member
    static final int OBJECT = 1, ARRAY = 2, STRING = 4, INTEGER = 8, FRACTION = 16;
    static final int BOOLEAN = 32, NULL = 64, UNSIGNED = 128, DOUBLE = 256;

    // @member
    private final byte[] source;
    /** Two for each value or key: its span and kind, then its count, number or offsets. */
    private final long[] tokens;
    private final String[] texts;
    /** The faults of integer width, which come before those of invariants. */
    private JsonReport wide;
    private JsonReport broken;
    int maxErrors;
    /** How many more bytes the model may take. */
    long room = 1L << 62;
    private boolean defaults;
    /** The verdicts of the checks that several routes lead to, by check and value. */
    byte[][] verdicts = {};

    // @member Read
    /** Builds the model of a value that has passed its checks. */
    public interface Read<T> {
        T from(JsonTape t, int v);
    }

    // @member JsonTape
    JsonTape(byte[] source, long[] tokens, String[] texts) {
        this.source = source;
        this.tokens = tokens;
        this.texts = texts;
    }

    // @member is
    private boolean is(int v, int kinds) {
        return (tokens[2 * v] & kinds) != 0;
    }

    // @member isObject
    public boolean isObject(int v) {
        return is(v, OBJECT);
    }

    // @member isArray
    public boolean isArray(int v) {
        return is(v, ARRAY);
    }

    // @member isString
    public boolean isString(int v) {
        return is(v, STRING);
    }

    // @member isNumber
    public boolean isNumber(int v) {
        return is(v, INTEGER | FRACTION);
    }

    // @member isInteger
    /** A whole number is one however it is written. */
    public boolean isInteger(int v) {
        return is(v, INTEGER);
    }

    // @member isBoolean
    public boolean isBoolean(int v) {
        return is(v, BOOLEAN);
    }

    // @member isTruth
    public boolean isTruth(int v, boolean wanted) {
        return is(v, BOOLEAN) && readBool(v) == wanted;
    }

    // @member isNull
    public boolean isNull(int v) {
        return is(v, NULL);
    }

    // @member end
    /** The index after a value: the next item, or the next key. */
    public int end(int v) {
        return v + (int) (tokens[2 * v] >> 32);
    }

    // @member bits
    private long bits(int v) {
        return tokens[2 * v + 1];
    }

    // @member count
    public int count(int v) {
        return (int) bits(v);
    }

    // @member text
    public String text(int v) {
        if (texts[v] == null) {
            int start = (int) (bits(v) >> 32);
            texts[v] = new String(source, start, (int) bits(v) - start,
                    StandardCharsets.ISO_8859_1);
        }
        return texts[v];
    }

    // @member codePoints
    public int codePoints(int v) {
        return text(v).codePointCount(0, text(v).length());
    }

    // @member number
    public double number(int v) {
        if (is(v, DOUBLE)) {
            return Double.longBitsToDouble(bits(v));
        }
        return is(v, UNSIGNED) ? exactly(v).doubleValue() : (double) bits(v);
    }

    // @member exactly
    /** A number with all its digits. */
    private BigDecimal exactly(int v) {
        if (is(v, DOUBLE)) {
            return new BigDecimal(Double.longBitsToDouble(bits(v)));
        }
        return is(v, UNSIGNED)
                ? new BigDecimal(Long.toUnsignedString(bits(v)))
                : new BigDecimal(bits(v));
    }

    // @member memberAt
    /** The index of an object's member, or 0 if it has none. */
    private int memberAt(int v, String key) {
        for (int k = v + 1, end = end(v); k < end; k = end(k + 1)) {
            if (key.equals(texts[k])) {
                return k + 1;
            }
        }
        return 0;
    }

    // @member has
    public boolean has(int v, String key) {
        return memberAt(v, key) != 0;
    }

    // @member tag
    /** The string that an object holds under the key, or else one that no document holds. */
    public String tag(int v, String key) {
        int x = isObject(v) ? memberAt(v, key) : 0;
        return x != 0 && isString(x) ? text(x) : "\ud800";
    }

    // @member compareWith
    /** Is exact, for a limit so large that a double may not hold it or the value. */
    public int compareWith(int v, double rounded, String limit) {
        int order = Double.compare(number(v), rounded);
        return order != 0 ? order : exactly(v).compareTo(new BigDecimal(limit));
    }

    // @member isMultiple
    /** Works in decimal, so that 0.3 is a multiple of 0.1. */
    public boolean isMultiple(int v, String divisor) {
        BigDecimal value = is(v, DOUBLE) ? JsonWriter.shortest(number(v)) : exactly(v);
        return value.remainder(new BigDecimal(divisor)).signum() == 0;
    }

    // @member fingerprint
    /** Is equal for equal JSON values: 1 is 1.0, and is not true. */
    public Object fingerprint(int v) {
        if (isString(v)) {
            return text(v);
        } else if (isBoolean(v)) {
            return readBool(v);
        } else if (isInteger(v) && Math.abs(number(v)) < 0x1p53) {
            return (long) number(v);
        }
        return List.of(addFingerprint(new StringBuilder(), v).toString());
    }

    // @member addFingerprint
    private StringBuilder addFingerprint(StringBuilder to, int v) {
        to.append((char) (tokens[2 * v] & 127));
        if (isString(v)) {
            to.append(text(v).length()).append(':').append(text(v));
        } else if (isInteger(v) && is(v, DOUBLE | UNSIGNED) && Math.abs(number(v)) <= 0x1p64) {
            to.append(exactly(v).toPlainString());
        } else if (isArray(v)) {
            for (int x = v + 1; x < end(v); x = end(x)) {
                addFingerprint(to, x);
            }
        } else if (isObject(v)) {
            var keys = new TreeMap<String, Integer>();
            for (int k = v + 1; k < end(v); k = end(k + 1)) {
                keys.put(texts[k], k);
            }
            for (int k : keys.values()) {
                addFingerprint(addFingerprint(to, k), k + 1);
            }
        } else {
            to.append(is(v, DOUBLE) ? "~" : "").append(bits(v));
        }
        return to.append(';');
    }

    // @member fingerprints
    Set<Object> fingerprints(int v) {
        var found = new HashSet<Object>();
        for (int x = v + 1; x < end(v); x = end(x)) {
            found.add(fingerprint(x));
        }
        return found;
    }

    // @member isUnique
    public boolean isUnique(int v) {
        for (int x = v + 1; x < end(v); x++) {
            if (!isString(x) || count(v) > 32) {
                return count(v) < 2 || fingerprints(v).size() == count(v);
            }
            for (int earlier = v + 1; earlier < x; earlier++) {
                if (text(earlier).equals(text(x))) {
                    return false;
                }
            }
        }
        return true;
    }

    // @member isLeapSecondRight
    /** For text that ends in a well-formed time: second 60 comes only at 23:59 UTC. */
    public boolean isLeapSecondRight(int v) {
        String text = text(v);
        int clock = text.indexOf(':') - 2;
        if (!text.startsWith("60", clock + 6)) {
            return true;
        }
        int zone = text.length() - 6;
        int sign = text.charAt(zone) == '+' ? 1 : text.charAt(zone) == '-' ? -1 : 0;
        int offset = sign == 0 ? 0 : sign * minutesAt(text, zone + 1);
        return Math.floorMod(minutesAt(text, clock) - offset, 1440) == 1439;
    }

    // @member minutesAt
    private static int minutesAt(String text, int at) {
        return Integer.parseInt(text, at, at + 2, 10) * 60 + Integer.parseInt(text, at + 3, at + 5,
                10);
    }

    // @member noteFlaw
    /** Notes a fault of integer width or an invariant, met while a model is built. */
    void noteFlaw(int v, Violation flaw) {
        if (flaw.id().isEmpty()) {
            wide = wide == null ? new JsonReport(this, 0) : wide;
            wide.addFinding(v, flaw);
        } else {
            broken = broken == null ? new JsonReport(this, 0) : broken;
            broken.addFinding(v, flaw);
        }
    }

    // @member reserve
    /** Counts the bytes of a wide record, which may be far more than those of its text. */
    public void reserve(int size) {
        room -= size;
        if (room < 0) {
            throw new ValidationException("limit", "would take too much memory as a model");
        }
    }

    // @member refuseFlaws
    /** Throws the faults of integer width if there are any, or else those of invariants. */
    void refuseFlaws() {
        if (wide != null || broken != null) {
            throw (wide != null ? wide : broken).asRefusal();
        }
    }

    // @member withDefaultsFilled
    JsonTape withDefaultsFilled() {
        defaults = true;
        return this;
    }

    // @member fillsDefaults
    public boolean fillsDefaults() {
        return defaults;
    }

    // @member readDefault
    /** Reads a default, which was checked when the package was generated. */
    public <T> T readDefault(String text, Read<T> read) {
        return read.from(JsonScanner.scanTrusted(text).withDefaultsFilled(), 0);
    }

    // @member readBool
    public boolean readBool(int v) {
        return bits(v) == 1;
    }

    // @member readInt
    public long readInt(int v) {
        double value = number(v);
        if (Math.abs(value) >= 0x1p53) {
            String advice = "is beyond 2^53-1; give its schema format int64 to hold it";
            noteFlaw(v, new Violation("", "range", advice));
        }
        return (long) value;
    }

    // @member readInt64
    public long readInt64(int v) {
        if (!is(v, DOUBLE | UNSIGNED)) {
            return bits(v);
        }
        if (number(v) < -0x1p63 || number(v) >= 0x1p63) {
            String advice = "does not fit int64; use format uint64, or send a string";
            noteFlaw(v, new Violation("", "range", advice));
        }
        return (long) number(v);
    }

    // @member readUint64
    public BigInteger readUint64(int v) {
        BigInteger value = exactly(v).toBigInteger();
        if (value.signum() < 0 || value.bitLength() > 64) {
            String advice = "does not fit uint64; use format int64, or send a string";
            noteFlaw(v, new Violation("", "range", advice));
        }
        return value;
    }

    // @member readDateTime
    public DateTime readDateTime(int v) {
        return new DateTime(text(v));
    }

    // @member readDate
    public LocalDate readDate(int v) {
        return LocalDate.parse(text(v));
    }

    // @member readUuid
    public Uuid readUuid(int v) {
        return new Uuid(text(v));
    }

    // @member readValue
    public JsonValue readValue(int v) {
        return switch ((int) tokens[2 * v]) {
            case OBJECT -> JsonValue.of(readMap(v, JsonTape::readValue));
            case ARRAY -> JsonValue.of(readList(v, JsonTape::readValue));
            case STRING -> JsonValue.of(text(v));
            case BOOLEAN -> JsonValue.of(readBool(v));
            case NULL -> JsonValue.ofNull();
            case INTEGER -> JsonValue.of(bits(v));
            case INTEGER | UNSIGNED -> new JsonValue.OfUint64(exactly(v).toBigInteger());
            default -> JsonValue.of(number(v));
        };
    }

    // @member readList
    public <T> List<T> readList(int v, Read<T> read) {
        if (count(v) < 2) {
            return count(v) == 0 ? List.of() : List.of(read.from(this, v + 1));
        }
        var items = new ArrayList<T>(count(v));
        for (int x = v + 1, end = end(v); x < end; x = end(x)) {
            items.add(read.from(this, x));
        }
        return Collections.unmodifiableList(items);
    }

    // @member readMap
    public <T> Map<String, T> readMap(int v, Read<T> read) {
        var members = new LinkedHashMap<String, T>(count(v) * 4 / 3 + 1);
        for (int k = v + 1, end = end(v); k < end; k = end(k + 1)) {
            members.put(texts[k], read.from(this, k + 1));
        }
        return Collections.unmodifiableMap(members);
    }
}
