package runtime;

import java.nio.charset.StandardCharsets;
import java.util.List;

// @helper JsonCodec
/**
 * Decodes, encodes and validates one type. It is safe for concurrent use.
 *
 * @param <T> the model
 */
public final class JsonCodec<T> {
    // @member
    private final JsonReport.Check check;
    private final JsonTape.Read<T> read;
    private final JsonWriter.Write<T> write;

    JsonCodec(JsonReport.Check check, JsonTape.Read<T> read, JsonWriter.Write<T> write) {
        this.check = check;
        this.read = read;
        this.write = write;
    }

    /**
     * Returns the model of a JSON document.
     *
     * @throws ValidationException with its faults
     */
    public T decode(String text) {
        return decode(text, DecodeOptions.STANDARD);
    }

    /** As {@link #decode(String)}, from UTF-8. */
    public T decode(byte[] data) {
        return decode(data, DecodeOptions.STANDARD);
    }

    /** As {@link #decode(String)}, with options. */
    public T decode(String text, DecodeOptions options) {
        limit(text.length(), options);
        byte[] data = text.getBytes(StandardCharsets.UTF_8);
        limit(data.length, options);
        if (JsonWriter.hasLoneSurrogate(text)) {
            throw new ValidationException("syntax", "holds half a surrogate pair");
        }
        return decode(data, options);
    }

    /** As {@link #decode(byte[])}, with options. */
    public T decode(byte[] data, DecodeOptions options) {
        limit(data.length, options);
        return modelOf(JsonScanner.scan(data), options);
    }

    private T modelOf(JsonTape t, DecodeOptions options) {
        long room = 8L * Math.max(options.maxBytes(), 64 << 20) + 64L * t.textLength();
        t.maxErrors = options.maxErrors();
        t.room = room;
        if (!check.test(t, 0, JsonReport.QUIET)) {
            throw JsonReport.refusalBy(t, check);
        }
        T model = read.from(t, 0);
        t.refuseFlaws();
        t.room = room;
        // Invariants have judged the document as it was written.
        return options.defaults() ? read.from(t.withDefaultsFilled(), 0) : model;
    }

    /** Decodes what we have written, whatever its size. */
    private T decodeOwn(JsonTape t) {
        return modelOf(t, DecodeOptions.STANDARD.withMaxBytes(t.textLength()));
    }

    // @member limit
    private static void limit(int size, DecodeOptions options) {
        if (size > options.maxBytes()) {
            throw new ValidationException("limit",
                    "is larger than " + options.maxBytes() + " bytes");
        }
    }

    // @member
    /**
     * Returns the model as JSON. It does not validate.
     *
     * @throws ValidationException for what JSON cannot hold
     */
    public String encode(T model) {
        return JsonWriter.written(model, write);
    }

    /** Returns what is wrong with a model built in code, which may be nothing. */
    public List<Violation> validate(T model) {
        try {
            decodeOwn(JsonScanner.scan(encode(model).getBytes(StandardCharsets.UTF_8)));
            return List.of();
        } catch (ValidationException refusal) {
            return refusal.errors();
        }
    }

    /**
     * As {@link #decode(String)}, from parsed JSON. A double of 2^53 or more may have been rounded,
     * so no integer or decimal field takes one.
     */
    public T fromValue(JsonValue value) {
        return decodeOwn(JsonWriter.taped(value, JsonWriter::writeValue));
    }

    /** As {@link #encode}, to parsed JSON, in which a decimal is still one. */
    public JsonValue toValue(T model) {
        return JsonWriter.taped(model, write).readValue(0);
    }

    // @member fromText
    /**
     * As {@link #decode(String)}, from the text of a parameter or of a map's key. That is a string
     * if the type takes it as one, and otherwise the JSON of some other value than null.
     */
    public T fromText(String text) {
        try {
            return decode(JsonWriter.quoted(text));
        } catch (ValidationException asString) {
            if (!text.matches("(?s)true|false|-?\\d[-+.\\dEe]*+|\\[.*]|\\{.*}")) {
                throw asString;
            }
            try {
                return decode(text);
            } catch (ValidationException asJson) {
                String keyword = asJson.errors().get(0).keyword();
                throw keyword.equals("type") || keyword.equals("syntax") ? asString : asJson;
            }
        }
    }

    // @member decodeCopy
    /** Decodes what another parser has read, with the origin of each of its numbers. */
    T decodeCopy(String text, CharSequence origins) {
        byte[] data = text.getBytes(StandardCharsets.UTF_8);
        limit(data.length, DecodeOptions.STANDARD);
        return modelOf(JsonScanner.scan(data).markOrigins(origins), DecodeOptions.STANDARD);
    }
}
