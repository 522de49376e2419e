package runtime;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

// @helper JsonWriter
/** Writes JSON text. A refusal gathers its path on its way out. */
final class JsonWriter {
    // @member
    private final StringBuilder out = new StringBuilder(256);
    /** The fields written so far in each open container, and a null where each one starts. */
    private final List<String> fields = new ArrayList<>();
    private int depth;
    /** In a tuple, the index of an item that was absent. */
    private String gap;
    /** For each open container, whether it is an array. */
    private final boolean[] isArrayAt = new boolean[401];
    /** What each number was, if the text is only on its way to a tape. */
    private StringBuilder origins;

    // @member Write
    /** Writes a model. */
    public interface Write<T> {
        void to(JsonWriter w, T m);
    }

    // @member JsonWriter
    private JsonWriter() {}

    // @member written
    static <T> String written(T model, Write<T> write) {
        var w = new JsonWriter();
        write.to(w, notNull(model));
        return w.out.toString();
    }

    // @member taped
    /** The model as a tape, which knows what text cannot say: the type that each number had. */
    static <T> JsonTape taped(T model, Write<T> write) {
        var w = new JsonWriter();
        w.origins = new StringBuilder();
        write.to(w, notNull(model));
        byte[] data = w.out.toString().getBytes(StandardCharsets.UTF_8);
        return JsonScanner.scan(data).markOrigins(w.origins);
    }

    // @member quoted
    public static String quoted(String text) {
        return written(text, JsonWriter::writeString);
    }

    // @member unwritable
    private static ValidationException unwritable(String keyword, String why) {
        return new ValidationException(keyword, "cannot be written as JSON: " + why);
    }

    // @member notNull
    private static <T> T notNull(T model) {
        if (model == null) {
            throw unwritable("type", "it is Java's null");
        }
        return model;
    }

    // @member under
    private static ValidationException under(String step, ValidationException refusal) {
        Violation fault = refusal.errors().get(0);
        boolean hasPlace = !fault.keyword().equals("limit");
        return hasPlace ? new ValidationException(List.of(fault.beneath(step))) : refusal;
    }

    // @member open
    public void open(char bracket) {
        if (++depth == isArrayAt.length) {
            throw new ValidationException("limit", "is nested too deeply, or holds itself");
        }
        isArrayAt[depth] = bracket == '[';
        fields.add(null);
        out.append(bracket);
    }

    // @member close
    public void close() {
        while (fields.remove(fields.size() - 1) != null) {
            continue;
        }
        gap = null;
        out.append(isArrayAt[depth--] ? ']' : '}');
    }

    // @member writeEntry
    /** Writes a member, or in an array an item. */
    private <T> void writeEntry(Object key, T value, Write<T> write) {
        if (gap != null) {
            throw under("/" + gap, unwritable("type", "it is absent, and a later item is not"));
        }
        char last = out.charAt(out.length() - 1);
        if (last != '{' && last != '[') {
            out.append(',');
        }
        if (!isArrayAt[depth]) {
            writeString(notNull(key).toString());
            out.append(':');
        }
        try {
            write.to(this, notNull(value));
        } catch (ValidationException refusal) {
            throw under(JsonSupport.pointerStep(key.toString()), refusal);
        }
    }

    // @member field
    public <T> void field(String key, T value, Write<T> write) {
        fields.add(key);
        writeEntry(key, value, write);
    }

    // @member skipField
    private void skipField(String key) {
        if (isArrayAt[depth] && gap == null) {
            gap = key;
        }
    }

    // @member optionalField
    public <T> void optionalField(String key, Optional<T> value, Write<T> write) {
        if (value.isPresent()) {
            field(key, value.get(), write);
        } else {
            skipField(key);
        }
    }

    // @member maybeField
    public <T> void maybeField(String key, Maybe<T> value, Write<T> write) {
        if (value.isAbsent()) {
            skipField(key);
        } else {
            field(key, value.toOptional(), (w, held) -> w.writeNullable(held, write));
        }
    }

    // @member withhold
    /** Keeps these keys out of the object, even if they are among its other members. */
    public void withhold(String... keys) {
        fields.addAll(List.of(keys));
    }

    // @member requireTag
    /** Refuses a variant that would be read back as another. */
    public <T> void requireTag(String key, T tag, Write<T> write, String... own) {
        String text = written(tag, write);
        for (String value : own) {
            if (quoted(value).equals(text)) {
                return;
            }
        }
        var refusal = unwritable("const", "it is not the tag of its variant");
        throw under(JsonSupport.pointerStep(key), refusal);
    }

    // @member otherMembers
    /** A field that is set wins over a member with its key. */
    public <T> void otherMembers(Map<?, T> members, Write<T> write) {
        if (members.isEmpty()) {
            return;
        }
        List<String> own = List.copyOf(fields.subList(fields.lastIndexOf(null) + 1, fields.size()));
        for (Map.Entry<?, T> member : members.entrySet()) {
            if (!own.contains(notNull(member.getKey()))) {
                writeEntry(member.getKey(), member.getValue(), write);
            }
        }
    }

    // @member otherItems
    public <T> void otherItems(List<T> items, Write<T> write) {
        int index = fields.size() - 1 - fields.lastIndexOf(null);
        for (T item : items) {
            writeEntry(index++, item, write);
        }
    }

    // @member writeList
    public <T> void writeList(List<T> items, Write<T> write) {
        open('[');
        otherItems(items, write);
        close();
    }

    // @member writeMap
    public <T> void writeMap(Map<?, T> members, Write<T> write) {
        open('{');
        otherMembers(members, write);
        close();
    }

    // @member writeNullable
    public <T> void writeNullable(Optional<T> value, Write<T> write) {
        if (value.isPresent()) {
            write.to(this, value.get());
        } else {
            out.append("null");
        }
    }

    // @member hasLoneSurrogate
    static boolean hasLoneSurrogate(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (Character.isSurrogate(text.charAt(i)) && text.codePointAt(i++) <= 0xFFFF) {
                return true;
            }
        }
        return false;
    }

    // @member writeString
    public void writeString(String text) {
        int from = 0;
        out.append('"');
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c < ' ' || c == '"' || c == '\\') {
                out.append(text, from, i).append('\\');
                if (c >= ' ' || c == '\n') {
                    out.append(c == '\n' ? 'n' : c);
                } else {
                    out.append(c < 16 ? "u000" : "u00").append(Integer.toHexString(c));
                }
                from = i + 1;
            } else if (Character.isSurrogate(c) && text.codePointAt(i++) <= 0xFFFF) {
                throw unwritable("syntax", "a string holds half a surrogate pair");
            }
        }
        out.append(text.substring(from)).append('"');
    }

    // @member writeBool
    public void writeBool(boolean value) {
        out.append(value);
    }

    // @member noteOrigin
    private void noteOrigin(int origin) {
        if (origins != null) {
            origins.append((char) origin);
        }
    }

    // @member writeInt
    public void writeInt(long value) {
        noteOrigin(0);
        out.append(value);
    }

    // @member writeUint64
    public void writeUint64(BigInteger value) {
        noteOrigin(0);
        out.append(value);
    }

    // @member writeNumber
    public void writeNumber(double value) {
        if (!Double.isFinite(value)) {
            throw unwritable("syntax", "a number is not finite");
        }
        noteOrigin(Math.abs(value) < 0x1p53 ? 0 : JsonTape.WAS_LARGE_DOUBLE);
        JsonDoubles.appendDouble(out, value);
    }

    // @member writeDecimal
    public void writeDecimal(BigDecimal value) {
        noteOrigin(JsonTape.WAS_DECIMAL);
        out.append(JsonDecimals.decimalLiteral(value));
    }

    // @member writeDecimalText
    public void writeDecimalText(BigDecimal value) {
        out.append('"').append(JsonDecimals.decimalText(value)).append('"');
    }

    // @member writeBytes
    public void writeBytes(Bytes value) {
        out.append('"').append(value).append('"');
    }

    // @member writeDateTime
    public void writeDateTime(DateTime value) {
        writeString(value.toString());
    }

    // @member writeDate
    public void writeDate(LocalDate value) {
        writeString(value.toString());
    }

    // @member writeUuid
    public void writeUuid(Uuid value) {
        writeString(value.toString());
    }

    // @member writeValue
    public void writeValue(JsonValue value) {
        if (value instanceof JsonValue.OfString held) {
            writeString(notNull(held.value()));
        } else if (value instanceof JsonValue.OfMap held) {
            writeMap(notNull(held.value()), JsonWriter::writeValue);
        } else if (value instanceof JsonValue.OfList held) {
            writeList(notNull(held.value()), JsonWriter::writeValue);
        } else if (value instanceof JsonValue.OfInt held) {
            writeInt(held.value());
        } else if (value instanceof JsonValue.OfBool held) {
            writeBool(held.value());
        } else if (value instanceof JsonValue.OfNumber held) {
            writeNumber(held.value());
        } else if (value instanceof JsonValue.OfUint64 held) {
            writeUint64(notNull(held.value()));
        } else if (value instanceof JsonValue.OfDecimal held) {
            writeDecimal(notNull(held.value()));
        } else {
            out.append("null");
        }
    }
}
