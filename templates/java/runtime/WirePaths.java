package runtime;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;
import runtime.WireTables.Field;
import runtime.WireTables.Mark;
import runtime.WireTables.Route;
import runtime.WireTables.Segment;
import runtime.WireTables.Style;
import runtime.WireTables.Template;

/** Writes paths, and finds the route of a request. */
final class WirePaths {
    private WirePaths() {}

    /**
     * Where a request goes.
     *
     * @param index that of its route, or -1
     * @param allowed with no route, the other methods that its path has
     */
    record Destination(int index, SortedSet<String> allowed) {
        int refusalStatus() {
            return allowed.isEmpty() ? 404 : 405;
        }
    }

    /** Tries the routes in their order. */
    static Destination find(List<Route> routes, WireRequest request) {
        List<String> segments = segments(request.path());
        var allowed = new TreeSet<String>();
        for (int i = 0; i < routes.size(); i++) {
            Route route = routes.get(i);
            if (match(route.template, segments) != null) {
                if (route.method.equals(request.method())
                        && route.marks.stream().allMatch(mark -> hasMark(request, mark))) {
                    return new Destination(i, allowed);
                }
                allowed.add(route.method);
            }
        }
        return new Destination(-1, allowed.contains(request.method()) ? new TreeSet<>() : allowed);
    }

    private static boolean hasMark(WireRequest request, Mark mark) {
        if (!mark.inQuery) {
            return request.headers().all(mark.name).stream()
                    .anyMatch(line -> mark.text == null || mark.text.equals(WireText.trim(line)));
        }
        return WirePair.ofQuery(request.query()).stream()
                .filter(pair -> mark.name.equals(pair.name()))
                .anyMatch(it -> mark.text == null
                        || mark.text.equals(WireText.decode(it.text(), true)));
    }

    private static List<String> segments(String path) {
        return path.startsWith("/") ? WireText.split(path.substring(1), '/') : List.of();
    }

    /** The raw text of each variable; null if the path is another. */
    private static Map<String, String> match(Template template, List<String> segments) {
        if (template.segments.size() != segments.size()) {
            return null;
        }
        var variables = new HashMap<String, String>();
        for (int i = 0; i < segments.size(); i++) {
            Segment segment = template.segments.get(i);
            List<String> texts = match(segment, segments.get(i));
            if (texts == null) {
                return null;
            }
            for (int k = 0; k < texts.size(); k++) {
                variables.putIfAbsent(segment.variables.get(k), texts.get(k));
            }
        }
        return variables;
    }

    /** It works from the end, so that each earlier variable takes all that it can. */
    private static List<String> match(Segment segment, String raw) {
        String first = segment.texts.get(0);
        int count = segment.variables.size();
        if (count == 0) {
            boolean isSame = raw.equals(first);
            if (!isSame && (raw.indexOf('%') >= 0 || first.indexOf('%') >= 0)) {
                String decoded = WireText.decode(raw, false);
                isSame = decoded != null && decoded.equals(WireText.decode(first, false));
            }
            return isSame ? List.of() : null;
        }
        String last = segment.texts.get(count);
        String decoded = raw.length() <= 6 ? WireText.decode(raw, false) : null;
        boolean climbs = ".".equals(decoded) || "..".equals(decoded);
        if (climbs || !raw.startsWith(first) || !raw.endsWith(last)) {
            return null;
        }
        var texts = new String[count];
        int end = raw.length() - last.length();
        for (int i = count - 1; i >= 0; i--) {
            String before = segment.texts.get(i);
            int at = i == 0 ? 0 : raw.lastIndexOf(before, end - 1 - before.length());
            if (at < 0 || at + before.length() >= end) {
                return null;
            }
            texts[i] = raw.substring(at + before.length(), end);
            end = at;
        }
        return Arrays.asList(texts);
    }

    /** Reads the parameters of a path that the route matches. */
    static Map<String, Object> read(Route route, String path, WireFaults faults) {
        Map<String, String> variables = match(route.template, segments(path));
        var members = new LinkedHashMap<String, Object>();
        for (Field field : route.path) {
            var reader = new WireReader(field, WirePlace.PATH);
            String raw = variables.get(field.name);
            if (raw != null) {
                WireReader.keep(members, field.name, faults.attemptMember("/path", field.name,
                        () -> field.style == Style.MATRIX ? reader.matrix(raw) : reader.text(raw)));
            }
        }
        return members;
    }

    /** Writes a path, and refuses the values that would not be read back from it. */
    static String write(Route route, Object group, WireFaults faults) {
        var texts = new LinkedHashMap<String, String>();
        for (Field field : route.path) {
            Object value = WireJson.members(group).get(field.name);
            texts.put(field.name,
                    faults.attemptMember("/path", field.name, () -> variable(field, value)));
        }
        var segments = new ArrayList<String>();
        var misread = new TreeSet<String>();
        for (Segment segment : route.template.segments) {
            List<String> own = segment.variables.stream().map(texts::get).toList();
            var text = new StringBuilder(segment.texts.get(0));
            for (int i = 0; i < own.size(); i++) {
                text.append(own.get(i)).append(segment.texts.get(i + 1));
            }
            segments.add(text.toString());
            if (!own.contains(null) && !own.equals(match(segment, text.toString()))) {
                misread.addAll(segment.variables);
            }
        }
        if (misread.isEmpty() && !texts.containsValue(null)
                && route.shadows.stream().anyMatch(other -> match(other, segments) != null)) {
            route.template.segments.forEach(segment -> misread.addAll(segment.variables));
        }
        for (String name : misread) {
            faults.attemptMember("/path", name, () -> {
                throw WireFaults.style("would be read as another value, or reach another operation");
            });
        }
        return "/" + String.join("/", segments);
    }

    private static String variable(Field field, Object value) {
        var texts = new ArrayList<String>();
        for (WirePair pair : WireWriter.write(field, field.name, value, WirePlace.PATH)) {
            String named = pair.rawName() + (pair.text().isEmpty() ? "" : "=" + pair.text());
            texts.add(field.style == Style.MATRIX ? named : pair.text());
        }
        return String.join(";", texts);
    }
}
