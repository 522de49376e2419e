package runtime;

import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Pattern;
import runtime.WireTables.Outline;

/** Scalars and percent-encoding. Text that is called raw has one character for each byte. */
final class WireText {
    private static final HexFormat HEX = HexFormat.of().withUpperCase();
    private static final Pattern NUMBER =
            Pattern.compile("-?(?:0|[1-9][0-9]*+)(?:\\.[0-9]++)?(?:[eE][-+]?[0-9]++)?");

    private WireText() {}

    static String raw(byte[] data) {
        return new String(data, StandardCharsets.ISO_8859_1);
    }

    static String raw(String text) {
        return raw(text.getBytes(StandardCharsets.UTF_8));
    }

    static byte[] bytes(String raw) {
        return raw.getBytes(StandardCharsets.ISO_8859_1);
    }

    /** The text whose UTF-8 this is; null if there is none. */
    static String utf8(String raw) {
        if (raw == null || isAscii(raw)) {
            return raw;
        }
        try {
            var data = ByteBuffer.wrap(bytes(raw));
            return StandardCharsets.UTF_8.newDecoder().decode(data).toString();
        } catch (CharacterCodingException malformed) {
            return null;
        }
    }

    static String requireUtf8(String raw) {
        String text = utf8(raw);
        if (text == null) {
            throw new ValidationException("syntax", "is not valid UTF-8");
        }
        return text;
    }

    static boolean isAscii(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (text.charAt(i) > 127) {
                return false;
            }
        }
        return true;
    }

    static boolean isDigits(String text) {
        return !text.isEmpty() && text.chars().allMatch(c -> c >= '0' && c <= '9');
    }

    /** Whether a header would carry the text unchanged. */
    static boolean isHeaderText(String text) {
        boolean isPrintable = text.chars().allMatch(c -> c >= ' ' && c <= '~' || c == '\t');
        return isPrintable && trim(text).length() == text.length();
    }

    /** Drops the spaces and tabs at both ends. */
    static String trim(String text) {
        int start = 0;
        int end = text.length();
        while (start < end && (text.charAt(start) == ' ' || text.charAt(start) == '\t')) {
            start++;
        }
        while (start < end && (text.charAt(end - 1) == ' ' || text.charAt(end - 1) == '\t')) {
            end--;
        }
        return text.substring(start, end);
    }

    static List<String> split(String text, char delimiter) {
        var parts = new ArrayList<String>();
        int start = 0;
        for (int end; (end = text.indexOf(delimiter, start)) >= 0; start = end + 1) {
            parts.add(text.substring(start, end));
        }
        parts.add(text.substring(start));
        return parts;
    }

    /** The byte that a {@code %XX} at this place stands for, or -1. */
    static int escapeAt(String text, int at) {
        boolean isEscape = at + 2 < text.length() && text.charAt(at) == '%'
                && HexFormat.isHexDigit(text.charAt(at + 1))
                && HexFormat.isHexDigit(text.charAt(at + 2));
        return isEscape ? HexFormat.fromHexDigits(text, at + 1, at + 3) : -1;
    }

    /** Encodes all but unreserved characters and {@code keeps}, in which % means any escape. */
    static String encode(String text, String keeps) {
        String raw = raw(text);
        var out = new StringBuilder(raw.length());
        for (int i = 0; i < raw.length(); i++) {
            char c = raw.charAt(i);
            boolean isUnreserved =
                    c < 128 && Character.isLetterOrDigit(c) || "-._~".indexOf(c) >= 0;
            if (isUnreserved || keeps.indexOf(c) >= 0 && (c != '%' || escapeAt(raw, i) >= 0)) {
                out.append(c);
            } else {
                HEX.toHexDigits(out.append('%'), (byte) c);
            }
        }
        return out.toString();
    }

    /** The text that raw text encodes; null if an escape is broken or the bytes are not UTF-8. */
    static String decode(String raw, boolean plusIsSpace) {
        var out = new StringBuilder(raw.length());
        for (int i = 0; i < raw.length(); i++) {
            char c = raw.charAt(i);
            if (c != '%') {
                out.append(c == '+' && plusIsSpace ? ' ' : c);
            } else if (escapeAt(raw, i) < 0) {
                return null;
            } else {
                out.append((char) escapeAt(raw, i));
                i += 2;
            }
        }
        return utf8(out.toString());
    }

    /** Reads text as the scalar that its outline allows. */
    static Object scalar(String text, Outline outline) {
        if (outline.bool && (text.equals("true") || text.equals("false"))) {
            return new WireJson.Literal(text);
        }
        if (outline.integer && NUMBER.matcher(text).matches()) {
            boolean isPlain = isDigits(text.substring(text.startsWith("-") ? 1 : 0));
            if (isPlain || outline.number || !outline.string) {
                return WireJson.literal(text);
            }
        }
        return text;
    }

    /** The text of a string, a number or a boolean. */
    static String ofScalar(Object value) {
        if (value instanceof WireJson.Literal literal && !literal.equals(WireJson.NULL)) {
            return literal.json();
        }
        if (value instanceof String text) {
            return text;
        }
        throw WireFaults.style("has null, an array or an object where only text can be written");
    }
}
