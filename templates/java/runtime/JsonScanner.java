package runtime;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HashMap;

// @helper JsonScanner
/**
 * Turns UTF-8 into a tape. Each step returns the offset after what it read, or the complement of
 * the offset at which the text went wrong.
 */
final class JsonScanner {
    // @member
    private static final int MAX_DEPTH = 128, MAX_LITERAL = 1000, MAX_EXPONENT = 10_000;
    private static final long ONES = 0x0101010101010101L;
    private static final VarHandle WORDS =
            MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    // @member
    /** Keys that were met lately, so that each is made and hashed once. A race loses only time. */
    private static final KnownKey[] KEYS = new KnownKey[2048];

    // @member
    private final byte[] source;
    private long[] tokens;
    private String[] texts;
    private int size;
    /** That of the first literal at fault. It waits, as a fault of syntax comes before it. */
    private ValidationException numberFault;

    // @member KnownKey
    private record KnownKey(long head, long tail, byte[] bytes, String text, boolean interned) {}

    // @member JsonScanner
    private JsonScanner(byte[] source) {
        this.source = source;
        texts = new String[source.length / 10 + 16];
        tokens = new long[2 * texts.length];
    }

    // @member scan
    public static JsonTape scan(byte[] source) {
        var scanner = new JsonScanner(source);
        boolean marked = source.length > 2
                && source[0] == -17
                && source[1] == -69
                && source[2] == -65;
        int at = scanner.scanValue(scanner.skipSpace(marked ? 3 : 0), 0);
        if (at < 0 || (at = scanner.skipSpace(at)) < source.length) {
            throw malformed(source, Math.min(at < 0 ? ~at : at, source.length));
        }
        if (scanner.numberFault != null) {
            throw scanner.numberFault;
        }
        return new JsonTape(source, scanner.tokens, scanner.texts);
    }

    // @member scanTrusted
    /** For text from the schema, which may be nested more deeply than a document. */
    static JsonTape scanTrusted(String text) {
        var scanner = new JsonScanner(text.getBytes(StandardCharsets.UTF_8));
        scanner.scanValue(0, -100);
        return new JsonTape(scanner.source, scanner.tokens, scanner.texts);
    }

    // @member malformed
    private static ValidationException malformed(byte[] source, int at) {
        try {
            StandardCharsets.UTF_8.newDecoder().decode(ByteBuffer.wrap(source));
        } catch (CharacterCodingException fault) {
            return new ValidationException("syntax", "is not valid UTF-8");
        }
        if (isTooDeep(source)) {
            return new ValidationException("limit", "is nested deeper than " + MAX_DEPTH);
        }
        int line = 1;
        int column = 1;
        for (int i = 0; i < at; i++) {
            line += source[i] == '\n' ? 1 : 0;
            column = source[i] == '\n' ? 1 : source[i] >= -64 ? column + 1 : column;
        }
        return new ValidationException("syntax",
                "is not JSON: line " + line + ", column " + column);
    }

    // @member isTooDeep
    /** Counts brackets outside strings, in text that may be malformed. */
    private static boolean isTooDeep(byte[] source) {
        int depth = 0;
        boolean inString = false;
        for (int i = 0; i < source.length && depth <= MAX_DEPTH; i++) {
            int c = source[i];
            if (c == '\\'
                    && i + 1 < source.length
                    && (source[i + 1] == '"' || source[i + 1] == c)) {
                i++;
            } else if (c == '"') {
                inString = !inString;
            } else if (!inString) {
                depth += c == '[' || c == '{' ? 1 : c == ']' || c == '}' ? -1 : 0;
            }
        }
        return depth > MAX_DEPTH;
    }

    // @member peek
    /** Past the end it is 0, which may stand nowhere in JSON. */
    private int peek(int at) {
        return at < source.length ? source[at] : 0;
    }

    // @member skipSpace
    private int skipSpace(int at) {
        int c;
        while ((c = peek(at)) <= ' ' && (c == ' ' || c == '\n' || c == '\t' || c == '\r')) {
            at++;
        }
        return at;
    }

    // @member push
    private int push(int kind, long bits) {
        if (size == texts.length) {
            texts = Arrays.copyOf(texts, 2 * size);
            tokens = Arrays.copyOf(tokens, 4 * size);
        }
        tokens[2 * size] = 1L << 32 | kind;
        tokens[2 * size + 1] = bits;
        return size++;
    }

    // @member scanValue
    private int scanValue(int at, int depth) {
        return switch (peek(at)) {
            case '"' -> scanString(at + 1, false);
            case '{' -> depth < MAX_DEPTH ? scanObject(at, depth + 1) : ~at;
            case '[' -> depth < MAX_DEPTH ? scanArray(at, depth + 1) : ~at;
            case 't' -> scanWord(at, "true", JsonTape.BOOLEAN, 1);
            case 'f' -> scanWord(at, "false", JsonTape.BOOLEAN, 0);
            case 'n' -> scanWord(at, "null", JsonTape.NULL, 0);
            default -> scanNumber(at);
        };
    }

    // @member scanWord
    private int scanWord(int at, String word, int kind, int bits) {
        for (int i = 1; i < word.length(); i++) {
            if (peek(at + i) != word.charAt(i)) {
                return ~at;
            }
        }
        push(kind, bits);
        return at + word.length();
    }

    // @member scanArray
    private int scanArray(int at, int depth) {
        int v = push(JsonTape.ARRAY, 0);
        int count = 0;
        at = skipSpace(at + 1);
        for (boolean more = peek(at) != ']'; more; count++) {
            if ((at = scanValue(at, depth)) < 0) {
                return at;
            }
            at = skipSpace(at);
            more = peek(at) == ',';
            at = more ? skipSpace(at + 1) : at;
        }
        seal(v, JsonTape.ARRAY, count);
        return peek(at) == ']' ? at + 1 : ~at;
    }

    // @member scanObject
    private int scanObject(int at, int depth) {
        int v = push(JsonTape.OBJECT, 0);
        int count = 0;
        long seen = 0; // Two bits for each key, by its hash, rule out most repeats.
        long seenToo = 0;
        boolean repeats = false;
        at = skipSpace(at + 1);
        for (boolean more = peek(at) != '}'; more; count++) {
            int k = size;
            if (peek(at) != '"' || (at = scanString(at + 1, true)) < 0) {
                return at < 0 ? at : ~at;
            }
            int hash = texts[k].hashCode();
            if ((seen >>> hash & seenToo >>> (hash >> 6) & 1) != 0 && !repeats) {
                repeats = count > 128 || isRepeated(v, k);
            }
            seen |= 1L << hash;
            seenToo |= 1L << (hash >> 6);
            at = skipSpace(at);
            if (peek(at) != ':' || (at = scanValue(skipSpace(at + 1), depth)) < 0) {
                return at < 0 ? at : ~at;
            }
            at = skipSpace(at);
            more = peek(at) == ',';
            at = more ? skipSpace(at + 1) : at;
        }
        seal(v, JsonTape.OBJECT, repeats ? dropRepeats(v) : count);
        return peek(at) == '}' ? at + 1 : ~at;
    }

    // @member seal
    private void seal(int v, int kind, int count) {
        tokens[2 * v] = (long) (size - v) << 32 | kind;
        tokens[2 * v + 1] = count;
    }

    // @member nextKey
    private int nextKey(int k) {
        return k + 1 + (int) (tokens[2 * k + 2] >> 32);
    }

    // @member isRepeated
    private boolean isRepeated(int v, int key) {
        int hash = texts[key].hashCode();
        for (int k = v + 1; k < key; k = nextKey(k)) {
            if (texts[k].hashCode() == hash && texts[k].equals(texts[key])) {
                return true;
            }
        }
        return false;
    }

    // @member dropRepeats
    /** Keeps the last member of each key in the object that ends the tape, and counts them. */
    private int dropRepeats(int v) {
        var last = new HashMap<String, Integer>();
        for (int k = v + 1; k < size; k = nextKey(k)) {
            last.put(texts[k], k);
        }
        int to = v + 1;
        for (int k = to, next; k < size; k = next) {
            next = nextKey(k);
            if (last.get(texts[k]) == k) {
                System.arraycopy(tokens, 2 * k, tokens, 2 * to, 2 * (next - k));
                System.arraycopy(texts, k, texts, to, next - k);
                to += next - k;
            }
        }
        Arrays.fill(texts, to, size, null);
        size = to;
        return last.size();
    }

    // @member skipPlain
    /** Passes over the ASCII that stands for itself in a string, eight bytes at a time. */
    private int skipPlain(int at) {
        for (; at <= source.length - 8; at += 8) {
            long word = (long) WORDS.get(source, at);
            long special = word | word - ONES * ' ' | (word ^ ONES * '"') - ONES;
            special = (special | (word ^ ONES * '\\') - ONES) & ONES * 0x80;
            if (special != 0) {
                return at + (Long.numberOfTrailingZeros(special) >> 3);
            }
        }
        while (peek(at) >= ' ' && source[at] != '"' && source[at] != '\\') {
            at++;
        }
        return at;
    }

    // @member scanString
    private int scanString(int start, boolean isKey) {
        int end = skipPlain(start);
        if (peek(end) != '"') {
            return scanRareString(start, end);
        }
        int v = push(JsonTape.STRING, (long) start << 32 | end);
        if (isKey) {
            texts[v] = keyAt(start, end);
        }
        return end + 1;
    }

    // @member keyAt
    private String keyAt(int start, int end) {
        int length = end - start;
        if (length > 64 || start > source.length - 8) {
            return new String(source, start, length, StandardCharsets.ISO_8859_1);
        }
        long head = (long) WORDS.get(source, start) & (length < 8 ? (1L << 8 * length) - 1 : -1);
        long tail = length > 8 ? (long) WORDS.get(source, end - 8) : 0;
        int slot = (int) ((head + 31 * tail + length) * 0x9E3779B97F4A7C15L >>> 53);
        for (int way = 0; way < 2; way++) {
            KnownKey known = KEYS[slot ^ way];
            if (known != null && known.head == head && known.tail == tail
                    && known.bytes.length == length
                    && (length <= 16
                            || Arrays.equals(known.bytes, 0, length, source, start, end))) {
                return known.interned ? known.text : interned(known, slot ^ way);
            }
        }
        String key = new String(source, start, length, StandardCharsets.ISO_8859_1);
        KEYS[slot ^ 1] = KEYS[slot];
        KEYS[slot] = new KnownKey(head, tail, Arrays.copyOfRange(source, start, end), key, false);
        return key;
    }

    // @member interned
    /** A key that comes again becomes the very string that a check compares it with. */
    private static String interned(KnownKey known, int slot) {
        String text = known.text.intern();
        KEYS[slot] = new KnownKey(known.head, known.tail, known.bytes, text, true);
        return text;
    }

    // @member scanRareString
    /** For a string with an escape or a character beyond ASCII at {@code at}. */
    private int scanRareString(int start, int at) {
        char[] chars = new char[at - start + 64];
        int length = 0;
        for (int from = start; ; from = at, at = skipPlain(at)) {
            if (chars.length < length + at - from + 2) {
                chars = Arrays.copyOf(chars, 2 * (length + at - from + 2));
            }
            while (from < at) {
                chars[length++] = (char) source[from++];
            }
            if (peek(at) == '"') {
                int v = push(JsonTape.STRING, 0);
                texts[v] = new String(chars, 0, length);
                return at + 1;
            }
            int read = peek(at) == '\\' ? escapeAt(at) : characterAt(at);
            if (read < 0) {
                return ~at;
            }
            length += Character.toChars(read >> 4, chars, length);
            at += read & 15;
        }
    }

    // @member characterAt
    /** A code point, shifted left of four bits for its size in bytes; or -1 if it is malformed. */
    private int characterAt(int at) {
        int length = Integer.numberOfLeadingZeros(~peek(at) << 24);
        if (length < 2 || length > 4) {
            return -1;
        }
        int code = source[at] & 0x7F >> length;
        for (int i = 1; i < length; i++) {
            if (peek(at + i) >= -64) {
                return -1;
            }
            code = code << 6 | source[at + i] & 0x3F;
        }
        int lowest = length == 2 ? 0x80 : length == 3 ? 0x800 : 0x10000;
        return code < lowest || code > 0x10FFFF || code >> 11 == 0x1B ? -1 : code << 4 | length;
    }

    // @member escapeAt
    /** The same for an escape. Half a surrogate pair is malformed. */
    private int escapeAt(int at) {
        int plain = "\"\\/bfnrt".indexOf(peek(at + 1));
        if (plain >= 0) {
            return "\"\\/\b\f\n\r\t".charAt(plain) << 4 | 2;
        }
        int unit = codeUnitAt(at);
        if (unit >> 11 != 0x1B) {
            return unit < 0 ? -1 : unit << 4 | 6;
        }
        int low = codeUnitAt(at + 6);
        boolean isPair = unit >> 10 == 0x36 && low >> 10 == 0x37;
        return isPair ? Character.toCodePoint((char) unit, (char) low) << 4 | 12 : -1;
    }

    // @member codeUnitAt
    private int codeUnitAt(int at) {
        int unit = peek(at) == '\\' && peek(at + 1) == 'u' ? 0 : -1;
        for (int i = 2; i < 6; i++) {
            unit = unit << 4 | Character.digit(peek(at + i), 16);
        }
        return Math.max(unit, -1);
    }

    // @member skipDigits
    private int skipDigits(int at) {
        while (peek(at) >= '0' && source[at] <= '9') {
            at++;
        }
        return at;
    }

    // @member scanNumber
    private int scanNumber(int start) {
        int first = peek(start) == '-' ? start + 1 : start;
        int whole = skipDigits(first);
        if (whole == first || source[first] == '0' && whole > first + 1) {
            return ~first;
        }
        int fraction = peek(whole) == '.' ? skipDigits(whole + 1) : whole;
        int at = fraction;
        if (fraction == whole + 1) {
            return ~at;
        }
        if (peek(at) == 'e' || peek(at) == 'E') {
            int digits = peek(at + 1) == '+' || peek(at + 1) == '-' ? at + 2 : at + 1;
            if ((at = skipDigits(digits)) == digits) {
                return ~at;
            }
        }
        long digits = -1; // Nineteen digits that are too many for a long make it negative too.
        if (at == fraction && at - first <= (at == whole ? 19 : 16)) {
            digits = 0;
            for (int i = first; i < at; i++) {
                digits = i == whole ? digits : digits * 10 + source[i] - '0';
            }
        }
        int sign = first > start ? JsonTape.MINUS : 0;
        if (digits < 0) {
            pushSpelled(start, whole, fraction, at);
        } else if (at == whole) {
            push(JsonTape.INTEGER | sign, first > start ? -digits : digits);
        } else { // Both operands are exact, so the quotient is correctly rounded.
            int places = at - whole - 1;
            double value = digits / JsonTape.TENS[places];
            int kind = value == Math.rint(value) ? JsonTape.INTEGER : JsonTape.FRACTION;
            push(kind | sign | JsonTape.DOUBLE | places << JsonTape.PLACES_SHIFT,
                    Double.doubleToRawLongBits(first > start ? -value : value));
        }
        return at;
    }

    // @member pushSpelled
    /** For a literal that is long or has an exponent. It is given by where its parts end. */
    private void pushSpelled(int start, int whole, int fraction, int end) {
        var literal = new String(source, start, end - start, StandardCharsets.ISO_8859_1);
        double value = Double.parseDouble(literal);
        int exponent = exponentAt(fraction, end);
        if (numberFault == null) {
            numberFault = faultOfNumber(literal, value, exponent);
        }
        int last = fraction - 1; // The last digit that is not zero.
        while (last >= start && source[last] <= '0') {
            last--;
        }
        boolean isWhole = last < start || exponent >= last - whole + (last < whole ? 1 : 0);
        int kind = isWhole ? JsonTape.INTEGER : JsonTape.FRACTION;
        int v = push(kind | JsonTape.DOUBLE | JsonTape.SPELLED, Double.doubleToRawLongBits(value));
        texts[v] = literal;
    }

    // @member exponentAt
    /** Zero if there is none. One that is far past the limit is not read in full. */
    private int exponentAt(int marker, int end) {
        int size = 0;
        for (int i = marker + 1; i < end && size < 10 * MAX_EXPONENT; i++) {
            size = source[i] < '0' ? 0 : size * 10 + source[i] - '0';
        }
        return peek(marker + 1) == '-' ? -size : size;
    }

    // @member faultOfNumber
    /** Why no document may hold the literal; null if one may. */
    private static ValidationException faultOfNumber(String literal, double value, int exponent) {
        if (literal.length() > MAX_LITERAL) {
            return new ValidationException("limit", "holds a number of over 1,000 characters");
        } else if (Double.isInfinite(value)) {
            return new ValidationException("range", "holds a number that no binary64 can");
        } else if (Math.abs(exponent) > MAX_EXPONENT) {
            return new ValidationException("limit", "holds an exponent beyond 10,000");
        }
        return null;
    }
}
