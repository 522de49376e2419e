package runtime;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import runtime.WireTables.Field;
import runtime.WireTables.Member;
import runtime.WireTables.Outline;
import runtime.WireTables.Style;

/** Writes the value of one field in its style. */
final class WireWriter {
    private final Field field;
    private final WirePlace place;
    private final List<WirePair> pairs = new ArrayList<>();

    private WireWriter(Field field, WirePlace place) {
        this.field = field;
        this.place = place;
    }

    /** The pairs of a value, which is null if it is absent. A style with no names gives texts. */
    static List<WirePair> write(Field field, String name, Object value, WirePlace place) {
        var writer = new WireWriter(field, place);
        if (value != null) {
            writer.value(name, value);
            if (writer.pairs.isEmpty() && field.required) {
                throw WireFaults.style("is required, so it cannot be null or empty");
            }
        }
        return writer.pairs;
    }

    /** Writes an object's members by their fields, and the undeclared ones by {@code rest}. */
    static List<WirePair> writeAll(List<Field> fields, Field rest, Object object, WirePlace place,
            String path, WireFaults faults) {
        var pairs = new ArrayList<WirePair>();
        Map<String, Object> members = WireJson.members(object);
        for (Field field : fields) {
            Object value = members.get(field.name);
            faults.attemptMember(path, field.name,
                    () -> pairs.addAll(write(field, field.name, value, place)));
        }
        for (String name : rest == null ? List.<String>of() : undeclared(fields, members)) {
            faults.attemptMember(path, name,
                    () -> pairs.addAll(writeRest(fields, rest, name, members.get(name), place)));
        }
        return pairs;
    }

    static List<String> undeclared(List<Field> fields, Map<String, Object> members) {
        return members.keySet().stream()
                .filter(name -> fields.stream().noneMatch(field -> field.name.equals(name)))
                .sorted(JsonSupport::compareText)
                .toList();
    }

    static List<WirePair> writeRest(
            List<Field> fields, Field rest, String name, Object value, WirePlace place) {
        List<WirePair> pairs = write(rest, name, value, place);
        boolean isTaken =
                rest.foreign.contains(name) || fields.stream().anyMatch(it -> it.claims(name));
        if (isTaken && !pairs.isEmpty()) {
            throw WireFaults.style("has a name that would be read as another's");
        }
        return pairs;
    }

    private static boolean isEmpty(Object value) {
        if (value instanceof Map<?, ?> members) {
            return members.values().stream().allMatch(WireJson.NULL::equals);
        }
        return value instanceof List<?> items ? items.isEmpty() : WireJson.NULL.equals(value);
    }

    /** The members that are not null: the declared ones in order, and then the others by key. */
    private static Map<String, Object> ordered(Object object, Outline outline) {
        Map<String, Object> members = WireJson.members(object);
        var ordered = new LinkedHashMap<String, Object>();
        for (Member member : outline.members) {
            ordered.put(member.key(), members.getOrDefault(member.key(), WireJson.NULL));
        }
        members.keySet().stream()
                .sorted(JsonSupport::compareText)
                .forEach(key -> ordered.put(key, members.get(key)));
        ordered.values().removeIf(WireJson.NULL::equals);
        return ordered;
    }

    private static void require(boolean holds, String otherwise) {
        if (!holds) {
            throw WireFaults.style(otherwise);
        }
    }

    private void value(String name, Object value) {
        Outline outline = field.outline;
        if (field.style == Style.JSON) {
            add(name, leaf(WireJson.text(value)));
        } else if (isEmpty(value)) {
            return;
        } else if (field.style == Style.JSON_ITEMS) {
            require(value instanceof List, "must be an array to be written here");
            ((List<?>) value).forEach(item -> add(name, leaf(WireJson.text(item))));
        } else if (field.style == Style.DEEP) {
            deep(name, value, outline);
        } else if (field.style == Style.SIMPLE || !field.explode && field.style != Style.LINES) {
            add(name, joined(value, outline, 0, 0));
        } else if (value instanceof List<?> items) {
            require(outline.items != null, "is an array, which cannot be read here");
            for (int i = 0; i < items.size(); i++) {
                add(name, joined(items.get(i), outline.itemAt(i), 1, 1));
            }
        } else if (value instanceof Map) {
            require(field.isSpread(), "is an object, which cannot be read here");
            ordered(value, outline).forEach((key, member) -> spread(name, key, member));
        } else {
            add(name, leaf(WireText.ofScalar(value)));
        }
    }

    private void spread(String name, String key, Object member) {
        boolean isOwnName =
                key.equals(name) && (field.outline.isScalar() || field.outline.items != null);
        require(field.takes(key) && !isOwnName, "has a member that would not be read as its own");
        if (field.isRaw && place == WirePlace.COOKIE) {
            require(leaf(key).indexOf('=') < 0, "has a key that holds an equals sign");
        }
        add(key, leaf(WireText.ofScalar(member)));
    }

    private void deep(String name, Object value, Outline outline) {
        if (value instanceof List<?> items) {
            require(outline.items != null, "has an array where none can be read");
            for (int i = 0; i < items.size(); i++) {
                int before = pairs.size();
                if (!isEmpty(items.get(i))) {
                    deep(name + "[" + i + "]", items.get(i), outline.itemAt(i));
                }
                require(pairs.size() > before, "has an item that is null or empty");
            }
        } else if (value instanceof Map) {
            require(outline.rest != null, "has an object where none can be read");
            Map<String, Object> members = ordered(value, outline);
            members.values().removeIf(WireWriter::isEmpty);
            boolean readsAsArray = outline.items != null && !members.isEmpty()
                    && members.keySet().stream().allMatch(WireReader::isIndex);
            require(!readsAsArray, "has an object that would be read as an array");
            members.forEach((key, member) -> {
                boolean isPlain = !key.isEmpty() && key.indexOf('[') < 0 && key.indexOf(']') < 0;
                require(isPlain, "has a key that is empty or holds a bracket");
                deep(name + "[" + key + "]", member, outline.memberAt(key));
            });
        } else {
            add(name, leaf(WireText.ofScalar(value)));
        }
    }

    /** A value as one text, whose lists use the delimiters from {@code first} on. */
    private String joined(Object value, Outline outline, int level, int first) {
        if (!(value instanceof List || value instanceof Map)) {
            return level == first ? leaf(WireText.ofScalar(value)) : listed(value, first);
        }
        boolean fits = level < field.delimiters.length() && !isEmpty(value);
        require(fits, "has an array or an object where none can be written");
        char delimiter = field.delimiters.charAt(level);
        boolean isBare = field.isRaw || delimiter == ',';
        var text = new StringJoiner(isBare ? "" + delimiter : WireText.encode("" + delimiter, ""));
        if (value instanceof List<?> items) {
            require(outline.items != null, "has an array where none can be read");
            for (int i = 0; i < items.size(); i++) {
                text.add(joined(items.get(i), outline.itemAt(i), level + 1, first));
            }
            return text.toString();
        }
        boolean isRead = level == 0 && outline.rest != null && outline.items == null;
        require(isRead, "has an object where none can be read");
        ordered(value, outline).forEach((key, member) -> {
            if (field.explode) {
                require(!field.isRaw || key.indexOf('=') < 0, "has a key with an equals sign");
                text.add(listed(key, first) + "=" + listed(member, first));
            } else {
                text.add(listed(key, first)).add(listed(member, first));
            }
        });
        return text.toString();
    }

    /** An item, a key or a member, which the receiver must not split. */
    private String listed(Object value, int first) {
        String text = leaf(WireText.ofScalar(value));
        for (int level = first; level < field.delimiters.length(); level++) {
            int parts = WireReader.split(text, field, level, place).size();
            require(parts == 1, "holds its own delimiter");
        }
        return text;
    }

    private String leaf(String text) {
        if (!field.isRaw) {
            return WireText.encode(text, field.keeps);
        }
        if (place == WirePlace.PART) {
            return WireText.raw(text);
        }
        require(WireText.isHeaderText(text), "must be printable ASCII, with no space at its ends");
        require(place != WirePlace.COOKIE || text.indexOf(';') < 0, "must not hold a semicolon");
        return text;
    }

    private void add(String name, String text) {
        if (field.isRaw && place != WirePlace.PART) {
            leaf(text);
        }
        pairs.add(new WirePair(name, field.isRaw ? name : WireText.encode(name, ""), text));
    }
}
