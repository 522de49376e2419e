package runtime;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * JSON on its way between a codec and the wire. A value is a String, a List, a Map or a Literal, so
 * that no number is ever rounded.
 */
final class WireJson {
    static final Literal NULL = new Literal("null");

    private final String text;
    private int at;

    /** JSON that is passed on as it is spelled. */
    record Literal(String json) {}

    private WireJson(String text) {
        this.text = text;
    }

    @SuppressWarnings("unchecked")
    static <T> byte[] encode(JsonCodec<T> codec, Object model) {
        return codec.encode((T) model).getBytes(StandardCharsets.UTF_8);
    }

    /** Returns a model's JSON, once the codec has checked it. */
    static byte[] checked(JsonCodec<?> codec, Object model) {
        byte[] json = encode(codec, model);
        decode(codec, json, false);
        return json;
    }

    /** Decodes JSON of any size, since the wire has limits of its own. */
    static Object decode(JsonCodec<?> codec, byte[] json, boolean defaults) {
        DecodeOptions options = DecodeOptions.STANDARD.withMaxBytes(json.length);
        return codec.decode(json, defaults ? options.withDefaults() : options);
    }

    /** Returns text from the wire as a value, if it is JSON. */
    static Literal literal(String json) {
        JsonScanner.scan(json.getBytes(StandardCharsets.UTF_8));
        return new Literal(json.startsWith("\ufeff") ? json.substring(1) : json);
    }

    /** Takes apart JSON that is known to be well formed. */
    static Object parse(byte[] json) {
        return new WireJson(new String(json, StandardCharsets.UTF_8)).value();
    }

    /** The members of an object, or none for any other value. */
    @SuppressWarnings("unchecked")
    static Map<String, Object> members(Object value) {
        return value instanceof Map ? (Map<String, Object>) value : new LinkedHashMap<>();
    }

    static byte[] bytes(Object value) {
        return text(value).getBytes(StandardCharsets.UTF_8);
    }

    static String text(Object value) {
        var out = new StringBuilder();
        write(value, out);
        return out.toString();
    }

    private static void write(Object value, StringBuilder out) {
        String comma = "";
        if (value instanceof Map<?, ?> members) {
            out.append('{');
            for (Map.Entry<?, ?> member : members.entrySet()) {
                write(member.getKey(), out.append(comma));
                write(member.getValue(), out.append(':'));
                comma = ",";
            }
            out.append('}');
        } else if (value instanceof List<?> items) {
            out.append('[');
            for (Object item : items) {
                write(item, out.append(comma));
                comma = ",";
            }
            out.append(']');
        } else if (value instanceof Literal literal) {
            out.append(literal.json());
        } else {
            out.append(JsonWriter.quoted((String) value));
        }
    }

    /** The next character that starts or ends a value. */
    private char peek() {
        while (" \t\r\n,:\ufeff".indexOf(text.charAt(at)) >= 0) {
            at++;
        }
        return text.charAt(at);
    }

    private Object value() {
        char first = peek();
        int start = at++;
        if (first == '"') {
            return string();
        }
        if (first == '{') {
            var members = new LinkedHashMap<Object, Object>();
            while (peek() != '}') {
                members.put(value(), value());
            }
            at++;
            return members;
        }
        if (first == '[') {
            var items = new ArrayList<Object>();
            while (peek() != ']') {
                items.add(value());
            }
            at++;
            return items;
        }
        while (at < text.length() && " \t\r\n,]}".indexOf(text.charAt(at)) < 0) {
            at++;
        }
        return new Literal(text.substring(start, at));
    }

    private String string() {
        var read = new StringBuilder();
        for (char c = text.charAt(at++); c != '"'; c = text.charAt(at++)) {
            if (c == '\\' && text.charAt(at) == 'u') {
                at += 5;
                c = (char) Integer.parseInt(text, at - 4, at, 16);
            } else if (c == '\\') {
                c = "\"\\/\b\f\n\r\t".charAt("\"\\/bfnrt".indexOf(text.charAt(at++)));
            }
            read.append(c);
        }
        return read.toString();
    }
}
