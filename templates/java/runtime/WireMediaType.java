package runtime;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import runtime.WireTables.Media;

/**
 * The value of a Content-Type or Content-Disposition header, or one range of an Accept header.
 *
 * @param essence what precedes the parameters, in lower case
 * @param parameters by their names in lower case
 */
record WireMediaType(String essence, Map<String, String> parameters) {
    static WireMediaType parse(String text) {
        var parameters = new HashMap<String, String>();
        int end = before(text, 0, ";");
        String essence = lower(text.substring(0, end));
        while (end < text.length()) {
            int equals = before(text, end + 1, ";=");
            String name = lower(text.substring(end + 1, equals));
            end = equals;
            if (text.startsWith("=", equals)) {
                var value = new StringBuilder();
                end = readValue(text, equals + 1, value);
                parameters.putIfAbsent(name, value.toString());
            }
        }
        return new WireMediaType(essence, parameters);
    }

    private static String lower(String text) {
        return WireText.trim(text).toLowerCase(Locale.ROOT);
    }

    private static int before(String text, int at, String stops) {
        while (at < text.length() && stops.indexOf(text.charAt(at)) < 0) {
            at++;
        }
        return at;
    }

    /** A backslash escapes only itself and a quote, since browsers send Windows paths bare. */
    private static int readValue(String text, int start, StringBuilder value) {
        int at = before(text, start, ";\"");
        String plain = WireText.trim(text.substring(start, at));
        if (!plain.isEmpty() || !text.startsWith("\"", at)) {
            int end = before(text, at, ";");
            value.append(WireText.trim(text.substring(start, end)));
            return end;
        }
        for (at++; at < text.length() && text.charAt(at) != '"'; at++) {
            if (text.startsWith("\\\\", at) || text.startsWith("\\\"", at)) {
                at++;
            }
            value.append(text.charAt(at));
        }
        return before(text, at, ";");
    }

    boolean isJson() {
        return essence.equals("application/json") || essence.endsWith("+json");
    }

    /** Whether it fits a pattern, in which one star matches any text. */
    boolean matches(String pattern) {
        int star = pattern.indexOf('*');
        if (star < 0) {
            return essence.equals(pattern);
        }
        return essence.length() >= pattern.length() - 1
                && essence.startsWith(pattern.substring(0, star))
                && essence.endsWith(pattern.substring(star + 1));
    }

    boolean matches(Media media) {
        return matches(media.accepts) && media.parameters.stream()
                .allMatch(pair -> pair.text().equalsIgnoreCase(parameters.get(pair.name())));
    }

    /** Whether it fits any of the patterns. With none, any type does. */
    boolean isAmong(List<String> patterns) {
        return patterns.isEmpty() || patterns.stream().anyMatch(this::matches);
    }
}
