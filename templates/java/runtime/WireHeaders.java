package runtime;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import runtime.WireTables.Field;

/** A message's headers, in order, by their names in lower case. */
final class WireHeaders {
    /** These belong to the connection, so no declared header may set them. */
    static final Set<String> FRAMING =
            Set.of("connection", "content-length", "host", "transfer-encoding");

    final Map<String, List<String>> byName = new LinkedHashMap<>();

    WireHeaders() {}

    WireHeaders(Map<String, List<String>> given) {
        given.forEach((name, lines) -> lines.forEach(line -> add(name, line)));
    }

    /** Writes the members of a group of headers. */
    static WireHeaders write(List<Field> fields, Object group, WireFaults faults) {
        var headers = new WireHeaders();
        WireWriter.writeAll(fields, null, group, WirePlace.HEADER, "/header", faults)
                .forEach(pair -> headers.add(pair.name(), pair.text()));
        return headers;
    }

    /** Reads the members of a group of headers. */
    Map<String, Object> read(List<Field> fields, WireFaults faults) {
        var members = new LinkedHashMap<String, Object>();
        for (Field field : fields) {
            if (!field.isUnread) {
                var reader = new WireReader(field, WirePlace.HEADER);
                WireReader.keep(members, field.name, faults.attemptMember(
                        "/header", field.name, () -> reader.lines(all(field.name))));
            }
        }
        return members;
    }

    List<String> all(String name) {
        return byName.getOrDefault(name.toLowerCase(Locale.ROOT), List.of());
    }

    /** The first line of a header, or null. */
    String first(String name) {
        List<String> lines = all(name);
        return lines.isEmpty() ? null : WireText.trim(lines.get(0));
    }

    void add(String name, String line) {
        byName.computeIfAbsent(name.toLowerCase(Locale.ROOT), key -> new ArrayList<>()).add(line);
    }

    /** Replaces a header, which then comes last. */
    void set(String name, String line) {
        byName.remove(name.toLowerCase(Locale.ROOT));
        add(name, line);
    }
}
