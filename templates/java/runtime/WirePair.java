package runtime;

import java.util.ArrayList;
import java.util.List;

/**
 * A name and its raw text, in a query, a form, a matrix, a cookie or a multipart body.
 *
 * @param name null if it could not be decoded
 * @param rawName the name as it is on the wire
 * @param text not yet decoded
 */
record WirePair(String name, String rawName, String text) {
    /** Splits raw text at a separator. Cookies may have white space around their parts. */
    static List<WirePair> parse(String raw, char separator, WirePlace place) {
        var pairs = new ArrayList<WirePair>();
        for (String part : WireText.split(raw, separator)) {
            int equals = part.indexOf('=');
            String name = equals < 0 ? part : part.substring(0, equals);
            String text = equals < 0 ? "" : part.substring(equals + 1);
            if (place == WirePlace.COOKIE) {
                name = WireText.trim(name);
                text = WireText.trim(text);
            }
            if (equals >= 0 || !name.isEmpty()) {
                pairs.add(new WirePair(WireText.decode(name, place == WirePlace.QUERY), name, text));
            }
        }
        return pairs;
    }

    static List<WirePair> ofQuery(String raw) {
        return parse(raw, '&', WirePlace.QUERY);
    }

    static List<WirePair> ofCookies(List<String> lines) {
        return parse(String.join(";", lines), ';', WirePlace.COOKIE);
    }

    static String join(List<WirePair> pairs, String separator) {
        return String.join(separator, pairs.stream().map(it -> it.rawName + "=" + it.text).toList());
    }
}
