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
    /** How many containers are open. */
    private int depth;
    /** The fields written so far, if the innermost object has other members too. */
    private List<String> fields;
    /** In an array, the index of the next item. */
    private int nextItem;
    /** In a tuple, whether that item was absent. */
    private boolean hasGap;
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
        if (++depth > 400) {
            throw new ValidationException("limit", "is nested too deeply, or holds itself");
        }
        fields = null;
        nextItem = 0;
        out.append(bracket);
    }

    // @member openWithOthers
    /** Its fields' keys are noted only if there are other members, which might repeat them. */
    public void openWithOthers(Map<?, ?> members) {
        open('{');
        if (!members.isEmpty()) {
            fields = new ArrayList<>();
        }
    }

    // @member close
    public void close(char bracket) {
        depth--;
        hasGap = false;
        out.append(bracket);
    }

    // @member writeMember
    private <T> void writeMember(String key, T value, Write<T> write) {
        if (out.charAt(out.length() - 1) != '{') {
            out.append(',');
        }
        writeString(key);
        out.append(':');
        List<String> own = fields;
        try {
            write.to(this, notNull(value));
        } catch (ValidationException refusal) {
            throw under(JsonSupport.pointerStep(key), refusal);
        }
        fields = own;
    }

    // @member field
    public <T> void field(String key, T value, Write<T> write) {
        if (fields != null) {
            fields.add(key);
        }
        writeMember(key, value, write);
    }

    // @member optionalField
    public <T> void optionalField(String key, Optional<T> value, Write<T> write) {
        if (value.isPresent()) {
            field(key, value.get(), write);
        }
    }

    // @member maybeField
    public <T> void maybeField(String key, Maybe<T> value, Write<T> write) {
        if (!value.isAbsent()) {
            field(key, value.toOptional(), (w, held) -> w.writeNullable(held, write));
        }
    }

    // @member tupleItem
    public <T> void tupleItem(T value, Write<T> write) {
        int index = nextItem;
        if (index > 0) {
            out.append(',');
        }
        try {
            if (hasGap) {
                throw unwritable("type", "it is absent, and a later item is not");
            }
            write.to(this, notNull(value));
        } catch (ValidationException refusal) {
            throw under("/" + index, refusal);
        }
        nextItem = index + 1;
    }

    // @member optionalItem
    public <T> void optionalItem(Optional<T> value, Write<T> write) {
        if (value.isPresent()) {
            tupleItem(value.get(), write);
        } else {
            hasGap = true;
        }
    }

    // @member maybeItem
    public <T> void maybeItem(Maybe<T> value, Write<T> write) {
        if (value.isAbsent()) {
            hasGap = true;
        } else {
            tupleItem(value.toOptional(), (w, held) -> w.writeNullable(held, write));
        }
    }

    // @member withhold
    /** Keeps these keys out of the object, even if they are among its other members. */
    public void withhold(String... keys) {
        if (fields != null) {
            fields.addAll(List.of(keys));
        }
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
        for (Map.Entry<?, T> member : members.entrySet()) {
            Object key = notNull(member.getKey());
            if (fields == null || !fields.contains(key)) {
                writeMember(key.toString(), member.getValue(), write);
            }
        }
    }

    // @member otherItems
    public <T> void otherItems(List<T> items, Write<T> write) {
        for (T item : items) {
            tupleItem(item, write);
        }
    }

    // @member writeList
    public <T> void writeList(List<T> items, Write<T> write) {
        open('[');
        otherItems(items, write);
        close(']');
    }

    // @member writeMap
    public <T> void writeMap(Map<?, T> members, Write<T> write) {
        open('{');
        otherMembers(members, write);
        close('}');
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
