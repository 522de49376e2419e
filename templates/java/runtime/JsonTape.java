package runtime;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

// @helper JsonTape
/** A parsed document. Checks and readers name a value by its index, and its contents follow it. */
final class JsonTape {
    // @member
    static final int OBJECT = 1, ARRAY = 2, STRING = 4, INTEGER = 8, FRACTION = 16;
    static final int BOOLEAN = 32, NULL = 64;
    /**
     * A number is held as a long, or else as its nearest DOUBLE. If it is SPELLED its literal is
     * among the texts. Any other's can be worked out from its sign and its count of places.
     */
    static final int DOUBLE = 128, SPELLED = 256, MINUS = 512, PLACES_SHIFT = 16;
    /** What a number was, on the tape of a value that was never text. */
    static final int WAS_DECIMAL = 1024, WAS_LARGE_DOUBLE = 2048;
    static final double[] TENS = {
        1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15
    };

    // @member
    private final byte[] source;
    /** Two for each value or key: its span and kind, then its count, number or offsets. */
    private final long[] tokens;
    private final String[] texts;
    /** The numbers that their fields cannot hold, whose faults come before those of invariants. */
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

    // @member textLength
    /** The size of the document, in bytes. */
    int textLength() {
        return source.length;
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
    /** The nearest double. */
    public double number(int v) {
        return is(v, DOUBLE) ? Double.longBitsToDouble(bits(v)) : bits(v);
    }

    // @member exactly
    /** A number with all its digits, and with its scale. */
    BigDecimal exactly(int v) {
        if (is(v, SPELLED)) {
            return new BigDecimal(texts[v]);
        }
        // With at most 15 digits, the product is within a quarter of the whole number.
        int places = (int) tokens[2 * v] >> PLACES_SHIFT;
        long digits = is(v, DOUBLE) ? Math.round(number(v) * TENS[places]) : bits(v);
        return BigDecimal.valueOf(digits, places);
    }

    // @member fitsDouble
    /** Whether a number has the value of its nearest double's shortest spelling. */
    boolean fitsDouble(int v) {
        return !is(v, SPELLED) && Math.abs(number(v)) < 0x1p53
                || exactly(v).compareTo(JsonDoubles.shortest(number(v))) == 0;
    }

    // @member isHeldAsDouble
    /** From 10^13 up, rounding could change an id or a cent. Neither has an exponent. */
    public boolean isHeldAsDouble(int v) {
        return Math.abs(number(v)) < 1e13
                || is(v, SPELLED) && (texts[v].contains("e") || texts[v].contains("E"))
                || fitsDouble(v)
                || Math.abs(exactly(v).toBigInteger().doubleValue()) < 1e13;
    }

    // @member markOrigins
    /** Takes WAS_DECIMAL, WAS_LARGE_DOUBLE or zero for each number in turn. */
    JsonTape markOrigins(CharSequence origins) {
        for (int v = 0, next = 0; v < end(0); v++) {
            tokens[2 * v] |= isNumber(v) ? origins.charAt(next++) : 0;
        }
        return this;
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

    // @member compareNumber
    /** The exact order of a number and the shortest spelling of a limit below 2^53. */
    public int compareNumber(int v, double limit) {
        double nearest = number(v);
        if (nearest != limit) {
            return nearest < limit ? -1 : 1;
        }
        return is(v, SPELLED) ? exactly(v).compareTo(JsonDoubles.shortest(limit)) : 0;
    }

    // @member compareExactly
    /** The exact order of a number and any limit, which is given as a double too. */
    public int compareExactly(int v, double rounded, String limit) {
        double nearest = number(v);
        if (nearest != rounded) {
            return nearest < rounded ? -1 : 1;
        }
        return exactly(v).compareTo(new BigDecimal(limit));
    }

    // @member isMultiple
    /** Works in decimal, so that 0.3 is a multiple of 0.1. */
    public boolean isMultiple(int v, String divisor) {
        return JsonDecimals.divides(new BigDecimal(divisor), exactly(v));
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
    /** Notes a fault of range or an invariant, met while a model is built. */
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
    /** Throws the faults of range if there are any, or else those of invariants. */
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

    // @member noteRange
    private void noteRange(int v, String advice) {
        noteFlaw(v, new Violation("", "range", advice));
    }

    // @member noteIfRounded
    private void noteIfRounded(int v) {
        if (is(v, WAS_LARGE_DOUBLE)) {
            noteRange(v, "is a double of 2^53 or more, which may have been rounded");
        }
    }

    // @member readDouble
    public double readDouble(int v) {
        if (!isHeldAsDouble(v)) {
            noteRange(v, "has more digits than a double holds; give its schema format decimal");
        }
        return number(v);
    }

    // @member readInt
    public long readInt(int v) {
        double value = number(v);
        if (Math.abs(value) >= 0x1p53) {
            noteRange(v, "is beyond 2^53-1; give its schema format int64 to hold it");
        }
        return (long) value;
    }

    // @member readInt64
    public long readInt64(int v) {
        if (!is(v, DOUBLE)) {
            return bits(v);
        }
        BigInteger value = exactly(v).toBigInteger();
        if (value.bitLength() > 63) {
            noteRange(v, "does not fit int64; use format uint64, or send a string");
        } else {
            noteIfRounded(v);
        }
        return value.longValue();
    }

    // @member readUint64
    public BigInteger readUint64(int v) {
        BigInteger value = exactly(v).toBigInteger();
        if (value.signum() < 0 || value.bitLength() > 64) {
            noteRange(v, "does not fit uint64; use format int64, or send a string");
        } else {
            noteIfRounded(v);
        }
        return value;
    }

    // @member readDecimal
    public BigDecimal readDecimal(int v) {
        noteIfRounded(v);
        if (is(v, SPELLED)) {
            return JsonDecimals.parseDecimal(texts[v]);
        }
        BigDecimal value = exactly(v);
        boolean isNegativeZero = is(v, MINUS) && value.signum() == 0;
        return isNegativeZero ? JsonDecimals.parseDecimal("-" + value.toPlainString()) : value;
    }

    // @member readDecimalText
    public BigDecimal readDecimalText(int v) {
        return JsonDecimals.parseDecimal(text(v));
    }

    // @member readBytes
    public Bytes readBytes(int v) {
        return new Bytes(Base64.getDecoder().decode(text(v)));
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
            case INTEGER, INTEGER | MINUS -> JsonValue.of(bits(v));
            default -> readNumberValue(v);
        };
    }

    // @member readNumberValue
    /** For any number but the short literal of an integer. */
    private JsonValue readNumberValue(int v) {
        if (is(v, WAS_DECIMAL)) {
            return JsonValue.of(readDecimal(v));
        }
        if (!is(v, SPELLED)) {
            return JsonValue.of(number(v));
        }
        if (isInteger(v) && texts[v].chars().allMatch(c -> c != '.' && c <= '9')) {
            var whole = new BigInteger(texts[v]);
            if (whole.bitLength() < 64) {
                return JsonValue.of(whole.longValue());
            }
            boolean isUint64 = whole.bitLength() == 64 && whole.signum() > 0;
            return isUint64 ? new JsonValue.OfUint64(whole) : JsonValue.of(new BigDecimal(whole));
        }
        return fitsDouble(v) ? JsonValue.of(number(v)) : JsonValue.of(readDecimal(v));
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
