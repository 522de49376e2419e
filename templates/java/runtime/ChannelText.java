package runtime;

import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.regex.Pattern;

// @helper ChannelText
/** Converts between JSON and the text of headers, keys and parameters. No number is rounded. */
final class ChannelText {
    // @member JSON
    /** Stands in place of the kinds that text may spell, for a part that is JSON. */
    static final String JSON = "json";

    // @member NUMBER
    private static final Pattern NUMBER =
            Pattern.compile("-?(?:0|[1-9]\\d*+)(?:\\.\\d++)?(?:[eE][-+]?\\d++)?");

    // @member
    private ChannelText() {}

    static ValidationException refusal(String path, String keyword, String message) {
        return JsonSupport.refusalOf(List.of(new Violation(path, keyword, message)), false);
    }

    static String step(String name) {
        return "/" + name.replace("~", "~0").replace("/", "~1");
    }

    // @member atPath
    private static List<Violation> moved(String path, List<Violation> errors) {
        return errors.stream()
                .map(e -> new Violation(
                        path + e.path(), e.keyword(), e.message(), e.id(), moved(path, e.causes())))
                .toList();
    }

    /** Calls a codec, whose errors then start at the path. */
    static <T> T atPath(String path, Supplier<T> call) {
        try {
            return call.get();
        } catch (ValidationException refused) {
            throw JsonSupport.refusalOf(moved(path, refused.errors()), refused.truncated());
        }
    }

    // @member
    /** Returns the text, or null if the bytes are not UTF-8. */
    static String textOf(byte[] data) {
        try {
            return StandardCharsets.UTF_8.newDecoder().decode(ByteBuffer.wrap(data)).toString();
        } catch (CharacterCodingException binary) {
            return null;
        }
    }

    /** Returns a part of the text, less JSON's white space at its ends. */
    static String trimmed(String text, int start, int end) {
        while (start < end && " \t\r\n".indexOf(text.charAt(start)) >= 0) {
            start++;
        }
        while (start < end && " \t\r\n".indexOf(text.charAt(end - 1)) >= 0) {
            end--;
        }
        return text.substring(start, end);
    }

    /**
     * Returns the keys and values of an object, or the items of an array, as they are spelled. There
     * are none unless the first bracket closes at the end. A codec judges the rest.
     */
    private static List<String> split(String text) {
        var pieces = new ArrayList<String>();
        for (int at = 0, depth = 0, start = 1; at < text.length(); at++) {
            char mark = text.charAt(at);
            if (mark == '"') {
                for (at++; at < text.length() && text.charAt(at) != '"'; at++) {
                    at += text.charAt(at) == '\\' ? 1 : 0;
                }
            }
            depth += mark == '[' || mark == '{' ? 1 : mark == ']' || mark == '}' ? -1 : 0;
            if (depth == 0 || depth == 1 && (mark == ',' || mark == ':')) {
                pieces.add(trimmed(text, start, at));
                start = at + 1;
            }
            if (depth == 0) {
                return start == text.length() ? pieces : List.of();
            }
        }
        return List.of();
    }

    /** Returns the members of what may be an object, each as it is spelled. */
    static Map<String, String> members(String text) {
        var members = new LinkedHashMap<String, String>();
        List<String> pieces = text.startsWith("{") ? split(text) : List.of();
        for (int at = 1; at < pieces.size(); at += 2) {
            members.put(unquoted(pieces.get(at - 1)), pieces.get(at));
        }
        return members;
    }

    /** Returns the string that the literal spells, or null if it spells none. */
    static String unquoted(String literal) {
        var text = new StringBuilder();
        int at = 1;
        int end = literal.length() - 1;
        while (at < end && literal.charAt(at) >= ' ' && literal.charAt(at) != '"') {
            char c = literal.charAt(at++);
            int escape = "\"\\/bfnrt".indexOf(literal.charAt(at));
            if (c != '\\') {
                text.append(c);
            } else if (escape >= 0) {
                text.append("\"\\/\b\f\n\r\t".charAt(escape));
                at++;
            } else if (at + 5 <= end && literal.substring(at, at + 5).matches("u\\p{XDigit}{4}")) {
                text.append((char) Integer.parseInt(literal, at + 1, at + 5, 16));
                at += 5;
            } else {
                return null;
            }
        }
        boolean isWhole = at == end && literal.startsWith("\"") && literal.endsWith("\"");
        return isWhole ? text.toString() : null;
    }

    // @member quoted
    static String quoted(String text) {
        var literal = new StringBuilder("\"");
        for (char c : text.toCharArray()) {
            if (c < ' ' || c == '"' || c == '\\') {
                literal.append('\\').append('u').append(Integer.toHexString(0x10000 | c), 1, 5);
            } else {
                literal.append(c);
            }
        }
        return literal.append('"').toString();
    }

    // @member toJson
    /** Returns text as the JSON that it spells, if that is of these kinds, or else as a string. */
    static String toJson(String path, byte[] data, String kinds) {
        String text = textOf(data);
        if (text == null) {
            throw refusal(path, "syntax", "is not valid UTF-8");
        }
        String bare = trimmed(text, 0, text.length());
        boolean isSpelled = kinds.contains("boolean") && (text.equals("true") || text.equals("false"))
                || kinds.contains("number") && NUMBER.matcher(text).matches()
                || kinds.contains("array") && bare.startsWith("[") && !split(bare).isEmpty()
                || kinds.contains("object") && bare.startsWith("{") && !split(bare).isEmpty();
        return isSpelled ? text : quoted(text);
    }

    // @member toText
    static byte[] toText(String literal) {
        String text = unquoted(literal);
        return (text == null ? literal : text).getBytes(StandardCharsets.UTF_8);
    }

    // @member decodePart
    static <T> T decodePart(String path, JsonCodec<T> codec, String kinds, byte[] data) {
        if (kinds.equals(JSON)) {
            return atPath(path, () -> codec.decode(data));
        }
        String text = toJson(path, data, kinds);
        return atPath(path, () -> codec.decode(text));
    }

    // @member encodePart
    static <T> byte[] encodePart(String path, JsonCodec<T> codec, String kinds, T model) {
        String text = atPath(path, () -> codec.encode(model));
        if (kinds.equals(JSON)) {
            return text.getBytes(StandardCharsets.UTF_8);
        }
        if (text.equals("null")) {
            throw refusal(path, "type", "is null, which text cannot hold");
        }
        return toText(text);
    }

    // @member parameter
    /** Returns the value, if an address can hold it. */
    static String parameter(String name, String value, String forbidden, List<String> choices) {
        if (!choices.isEmpty()) {
            if (!choices.contains(value)) {
                throw refusal(step(name), "enum", "must be one of " + String.join(", ", choices));
            }
        } else if (value.isEmpty() || value.equals(".") || value.equals("..")) {
            throw refusal(step(name), "address", "must not be empty, . or ..");
        } else if (value.codePoints().anyMatch(c -> c < ' ' || c == 127 || forbidden.indexOf(c) >= 0)) {
            throw refusal(step(name), "address",
                    "must not hold a control character or any of \"" + forbidden + "\"");
        }
        return value;
    }

    // @member judged
    /** Returns the value, if an address can hold it and the codec takes it. */
    static String judged(String name, String value, String forbidden, List<String> choices,
            JsonCodec<?> codec, String kinds) {
        byte[] data = parameter(name, value, forbidden, choices).getBytes(StandardCharsets.UTF_8);
        decodePart(step(name), codec, kinds, data);
        return value;
    }
}
