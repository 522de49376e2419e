package runtime;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import runtime.WireTables.Field;
import runtime.WireTables.Outline;
import runtime.WireTables.Style;

/** Reads the value of one field from raw text. An absent value is null. */
final class WireReader {
    private final Field field;
    private final WirePlace place;

    /** A pair of a deep object, with the offset in its name of the step that comes next. */
    private record Descent(WirePair pair, int at) {
        boolean isDone() {
            return at == pair.name().length();
        }
    }

    WireReader(Field field, WirePlace place) {
        this.field = field;
        this.place = place;
    }

    /** Reads an object's members by their fields, and the pairs that are left by {@code rest}. */
    static Map<String, Object> readAll(List<Field> fields, Field rest, List<WirePair> pairs,
            WirePlace place, String path, WireFaults faults) {
        var members = new LinkedHashMap<String, Object>();
        for (Field field : fields) {
            if (!field.isUnread && !field.isFile()) {
                var reader = new WireReader(field, place);
                List<WirePair> own = pairs.stream()
                        .filter(pair -> reader.isMeantFor(pair, fields))
                        .toList();
                keep(members, field.name,
                        faults.attemptMember(path, field.name, () -> reader.pairs(field.name, own)));
            }
        }
        if (rest != null) {
            var reader = new WireReader(rest, place);
            unclaimed(fields, rest, pairs).forEach((name, own) -> keep(members, name,
                    faults.attemptMember(path, name, () -> reader.pairs(name, own))));
        }
        return members;
    }

    static void keep(Map<String, Object> members, String name, Object value) {
        if (value != null) {
            members.put(name, value);
        }
    }

    private static Map<String, List<WirePair>> unclaimed(
            List<Field> fields, Field rest, List<WirePair> pairs) {
        var byName = new LinkedHashMap<String, List<WirePair>>();
        for (WirePair pair : pairs) {
            String name = pair.name();
            if (name == null || !rest.foreign.contains(name) && !isClaimed(fields, name)) {
                int bracket = name != null && rest.style == Style.DEEP ? name.indexOf('[') : -1;
                String own = bracket > 0 ? name.substring(0, bracket) : name;
                byName.computeIfAbsent(own, key -> new ArrayList<>()).add(pair);
            }
        }
        return byName;
    }

    static boolean isClaimed(List<Field> fields, String name) {
        for (Field field : fields) {
            if (field.claims(name)) {
                return true;
            }
        }
        return false;
    }

    static boolean isIndex(String step) {
        return WireText.isDigits(step) && (step.length() == 1 || step.charAt(0) != '0');
    }

    /** Splits raw text at a field's delimiter, which may be encoded unless it is a comma. */
    static List<String> split(String raw, Field field, int level, WirePlace place) {
        char delimiter = field.delimiters.charAt(level);
        if (field.isRaw || delimiter == ',') {
            return WireText.split(raw, delimiter);
        }
        var parts = new ArrayList<String>();
        int start = 0;
        for (int i = 0; i < raw.length(); i++) {
            char c = raw.charAt(i) == '+' && place == WirePlace.QUERY ? ' ' : raw.charAt(i);
            if (c == delimiter || WireText.escapeAt(raw, i) == delimiter) {
                parts.add(raw.substring(start, i));
                i += c == delimiter ? 0 : 2;
                start = i + 1;
            }
        }
        parts.add(raw.substring(start));
        return parts;
    }

    private String nameOf(WirePair pair) {
        boolean isRawCookie = field.isRaw && place == WirePlace.COOKIE;
        return isRawCookie ? WireText.utf8(pair.rawName()) : pair.name();
    }

    private boolean isMeantFor(WirePair pair, List<Field> fields) {
        String name = nameOf(pair);
        if (name == null || !field.claims(name)) {
            return false;
        }
        return name.equals(field.name) || fields.stream().noneMatch(it -> it.name.equals(name));
    }

    /** Reads a header's lines. */
    Object lines(List<String> lines) {
        Outline outline = field.outline;
        List<String> texts = lines.stream().map(WireText::trim).toList();
        if (texts.isEmpty()) {
            return null;
        }
        if (field.style == Style.LINES) {
            return outline.items == null ? scalar(texts.get(0), outline) : repeats(texts);
        }
        boolean joins = field.style != Style.JSON && (outline.items != null || outline.rest != null);
        return text(joins ? String.join(",", texts) : only(texts));
    }

    /** Reads the one text of a field. */
    Object text(String raw) {
        if (field.style == Style.JSON) {
            return WireJson.literal(decoded(raw));
        }
        return joined(raw, field.outline, 0);
    }

    /** Reads the variable of a matrix, less its first semicolon. */
    Object matrix(String raw) {
        List<WirePair> pairs = WirePair.parse(raw, ';', place);
        if (pairs.stream().anyMatch(pair -> pair.name() == null)) {
            throw undecodable();
        }
        long named = pairs.stream().filter(pair -> pair.name().equals(field.name)).count();
        boolean areAllTaken = named > 0 && !isAlwaysSpread()
                ? named == pairs.size()
                : field.isSpread() && pairs.stream().allMatch(pair -> field.takes(pair.name()));
        if (!areAllTaken) {
            throw WireFaults.style("has a pair that is not its own");
        }
        return pairs(field.name, pairs);
    }

    private boolean isAlwaysSpread() {
        return field.isSpread() && !field.outline.isScalar() && field.outline.items == null;
    }

    /** Reads the pairs that are meant for a field of this name. */
    private Object pairs(String name, List<WirePair> given) {
        if (name == null) {
            throw new ValidationException("syntax", "has a name that cannot be decoded");
        }
        List<WirePair> pairs = given.stream()
                .filter(it -> !(field.allowEmpty && it.text().isEmpty() && name.equals(nameOf(it))))
                .toList();
        if (pairs.isEmpty()) {
            return null;
        }
        if (field.style == Style.DEEP) {
            var starts = pairs.stream().map(pair -> new Descent(pair, name.length())).toList();
            return deep(starts, field.outline);
        }
        List<String> texts =
                pairs.stream().filter(it -> name.equals(nameOf(it))).map(WirePair::text).toList();
        if (field.style == Style.JSON_ITEMS) {
            return texts.stream().map(text -> WireJson.literal(decoded(text))).toList();
        }
        if (field.style == Style.JSON || !field.explode) {
            return text(only(texts));
        }
        if (texts.isEmpty() || isAlwaysSpread()) {
            var members = new LinkedHashMap<String, Object>();
            for (WirePair pair : pairs) {
                if (field.takes(nameOf(pair))) {
                    addMember(members, nameOf(pair), pair.text(), field.outline);
                }
            }
            return members.isEmpty() ? null : members;
        }
        return field.outline.items == null ? scalar(only(texts), field.outline) : repeats(texts);
    }

    private Object repeats(List<String> texts) {
        boolean isOne = texts.size() == 1 && field.outline.isScalar();
        return isOne ? scalar(texts.get(0), field.outline) : items(texts, field.outline, 1);
    }

    private List<Object> items(List<String> texts, Outline outline, int level) {
        var items = new ArrayList<Object>(texts.size());
        for (String text : texts) {
            items.add(joined(text, outline.itemAt(items.size()), level));
        }
        return items;
    }

    private Object joined(String raw, Outline outline, int level) {
        boolean mayBeObject = level == 0 && outline.rest != null;
        if (level >= field.delimiters.length() || outline.items == null && !mayBeObject) {
            return scalar(raw, outline);
        }
        List<String> parts = split(raw, field, level, place);
        if (parts.size() == 1 && outline.isScalar()) {
            return scalar(raw, outline);
        }
        if (outline.items != null) {
            boolean isEmpty = raw.isEmpty() && !outline.itemAt(0).string;
            return isEmpty ? List.of() : items(parts, outline, level + 1);
        }
        var members = new LinkedHashMap<String, Object>();
        for (int i = 0; i < parts.size() && !raw.isEmpty(); i++) {
            String part = parts.get(i);
            int equals = part.indexOf('=');
            if (field.explode ? equals < 0 : i + 1 == parts.size()) {
                throw WireFaults.style("has a key with no value");
            }
            String key = decoded(field.explode ? part.substring(0, equals) : part);
            String text = field.explode ? part.substring(equals + 1) : parts.get(++i);
            addMember(members, key, text, outline);
        }
        return members;
    }

    private void addMember(Map<String, Object> members, String key, String raw, Outline outline) {
        if (members.put(key, scalar(raw, outline.memberAt(key))) != null) {
            throw new ValidationException("type", "has a member twice");
        }
    }

    private Object deep(List<Descent> descents, Outline outline) {
        if (descents.stream().allMatch(Descent::isDone)) {
            boolean isOne = outline.items == null || descents.size() == 1 && outline.isScalar();
            return isOne ? scalar(only(descents).pair().text(), outline) : leaves(descents, outline);
        }
        var steps = new LinkedHashMap<String, List<Descent>>();
        for (Descent descent : descents) {
            String name = descent.pair().name();
            int end = name.indexOf(']', descent.at());
            if (end < 0 || name.lastIndexOf('[', end) != descent.at()) {
                throw WireFaults.style("has names that do not fit together");
            }
            steps.computeIfAbsent(name.substring(descent.at() + 1, end), key -> new ArrayList<>())
                    .add(new Descent(descent.pair(), end + 1));
        }
        List<Descent> appended = steps.get("");
        if (outline.items != null && appended != null && steps.size() == 1
                && appended.stream().allMatch(Descent::isDone)) {
            return leaves(appended, outline);
        }
        if (outline.items != null && steps.keySet().stream().allMatch(WireReader::isIndex)) {
            var items = new ArrayList<Object>();
            for (int i = 0; i < steps.size(); i++) {
                List<Descent> item = steps.get(Integer.toString(i));
                if (item == null) {
                    throw WireFaults.style("has indexes that do not run from 0 with no gap");
                }
                items.add(deep(item, outline.itemAt(i)));
            }
            return items;
        }
        if (outline.rest == null || appended != null) {
            throw WireFaults.style("has a step in brackets that cannot be read there");
        }
        var members = new LinkedHashMap<String, Object>();
        steps.forEach((key, member) -> members.put(key, deep(member, outline.memberAt(key))));
        return members;
    }

    private List<Object> leaves(List<Descent> descents, Outline outline) {
        var items = new ArrayList<Object>();
        for (Descent descent : descents) {
            items.add(scalar(descent.pair().text(), outline.itemAt(items.size())));
        }
        return items;
    }

    private static <T> T only(List<T> given) {
        if (given.size() > 1) {
            throw WireFaults.repeated();
        }
        return given.get(0);
    }

    private Object scalar(String raw, Outline outline) {
        return WireText.scalar(decoded(raw), outline);
    }

    private String decoded(String raw) {
        if (field.isRaw) {
            return WireText.requireUtf8(place == WirePlace.HEADER ? WireText.trim(raw) : raw);
        }
        String text = WireText.decode(raw, place == WirePlace.QUERY);
        if (text == null) {
            throw undecodable();
        }
        return text;
    }

    private static ValidationException undecodable() {
        return new ValidationException("syntax", "is not percent-encoded UTF-8");
    }
}
