package runtime;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Function;

// @helper ChannelTable
/**
 * The messages of one channel, and how they are told apart. Its class's initializer fills it.
 *
 * @param <M> the union of the messages
 */
final class ChannelTable<M> {
    // @member
    private static final Traits UNLISTED = new Traits("", "", List.of(), List.of(), List.of(), false);
    private static final String NONE = "none of the channel's messages";

    private final String payloadTag;
    private final String headerTag;
    private final List<Variant<M>> variants = new ArrayList<>();
    private final Map<Class<?>, Variant<M>> byClass = new HashMap<>();
    private Variant<M> tombstone;
    private Variant<M> unknown;

    /**
     * What is known of a message. The names are members and headers that it declares, where tags may
     * leave several messages. It is bare if it declares no payload.
     */
    record Traits(String name, String contentType, List<String> payloadTags, List<String> headerTags,
            List<String> names, boolean isBare) {}

    private record Variant<M>(Traits traits, Function<ChannelReader, ? extends M> read,
            BiConsumer<ChannelWriter, M> write) {
        M from(ChannelRecord record, String tag) {
            return read.apply(new ChannelReader(record, tag));
        }
    }

    /** The messages that a record's tags leave. */
    private final class Choice {
        final List<Variant<M>> left = new ArrayList<>(variants);
        boolean isNamed;
        /** The path and the value of a tag that names no message. */
        String unknownAt;
        String unknownAs;

        void narrow(String path, String tag, Function<Traits, List<String>> tags) {
            if (tag == null) {
                return;
            }
            if (left.stream().anyMatch(each -> tags.apply(each.traits()).contains(tag))) {
                left.removeIf(each -> !tags.apply(each.traits()).contains(tag));
                isNamed = true;
                unknownAt = null;
            } else if (!isNamed) {
                left.removeIf(each -> !tags.apply(each.traits()).isEmpty());
                if (unknownAt == null) {
                    unknownAt = path;
                    unknownAs = tag;
                }
            }
        }

        /** Puts the message that declares most of the record first. */
        void sortByLikelihood(ChannelRecord record) {
            if (left.size() > 1) {
                var present = new HashSet<>(membersOf(record).keySet());
                record.headers().forEach(header -> present.add(header.name()));
                left.sort(Comparator.comparingLong(
                        each -> -each.traits().names().stream().filter(present::contains).count()));
            }
        }
    }

    /** A tag is empty if the channel has none. */
    ChannelTable(String payloadTag, String headerTag) {
        this.payloadTag = payloadTag;
        this.headerTag = headerTag;
    }

    <V extends M> void add(Class<V> type, Traits traits, Function<ChannelReader, V> read,
            BiConsumer<ChannelWriter, V> write) {
        byClass.put(type, new Variant<M>(traits, read, (w, m) -> write.accept(w, type.cast(m))));
        if (traits != UNLISTED) {
            variants.add(byClass.get(type));
        }
    }

    // @member addTombstone
    <V extends M> void addTombstone(Class<V> type, Function<ChannelReader, V> read,
            BiConsumer<ChannelWriter, V> write) {
        add(type, UNLISTED, read, write);
        tombstone = byClass.get(type);
    }

    // @member addUnknown
    <V extends M> void addUnknown(Class<V> type, Function<ChannelReader, V> read,
            BiConsumer<ChannelWriter, V> write) {
        add(type, UNLISTED, read, write);
        unknown = byClass.get(type);
    }

    // @member
    M decode(List<ChannelHeader> headers, byte[] value, byte[] key) {
        var record = new ChannelRecord(present(headers), value, key, "");
        Choice choice = choose(record);
        boolean isBare = choice.isNamed && choice.left.get(0).traits().isBare();
        if (value == null && tombstone != null && !isBare) {
            return tombstone.from(record, null);
        }
        choice.sortByLikelihood(record);
        String name = null;
        ValidationException nearest = null;
        for (Variant<M> variant : choice.left) {
            try {
                return variant.from(record, null);
            } catch (ValidationException refused) {
                if (nearest == null || distance(refused) < distance(nearest)) {
                    name = variant.traits().name();
                    nearest = refused;
                }
            }
        }
        if (choice.unknownAt != null && unknown != null) {
            return unknown.from(record, choice.unknownAs);
        } else if (choice.unknownAt != null) {
            throw ChannelText.refusal(choice.unknownAt, "enum", "names " + NONE);
        } else if (nearest == null) {
            throw ChannelText.refusal("", "oneOf", "is " + NONE);
        } else if (choice.left.size() == 1) {
            throw nearest;
        }
        var errors = new ArrayList<>(nearest.errors());
        errors.add(0, new Violation("", "oneOf", "is " + NONE + "; the nearest is " + name));
        throw JsonSupport.refusalOf(errors, nearest.truncated());
    }

    ChannelRecord encode(M message) {
        Variant<M> variant = byClass.get(message.getClass());
        var writer = new ChannelWriter();
        variant.write().accept(writer, message);
        ChannelRecord record = writer.finish(variant.traits().contentType());
        if (variant == tombstone) {
            return record;
        }
        variant.from(record, "");
        Choice choice = choose(record);
        if (variant == unknown ? choice.unknownAt == null : !choice.left.contains(variant)) {
            throw ChannelText.refusal("", "oneOf", "would not be read as this message");
        }
        return record;
    }

    static List<ChannelHeader> present(List<ChannelHeader> headers) {
        return headers == null
                ? List.of()
                : headers.stream().filter(header -> header.value() != null).toList();
    }

    private static Map<String, String> membersOf(ChannelRecord record) {
        if (record.value() == null || record.value().length == 0) {
            return Map.of();
        }
        String text = new String(record.value(), StandardCharsets.UTF_8);
        int start = text.charAt(0) == 0xfeff ? 1 : 0;
        return ChannelText.members(ChannelText.trimmed(text, start, text.length()));
    }

    private Choice choose(ChannelRecord record) {
        var choice = new Choice();
        boolean hasValue = record.value() != null && record.value().length > 0;
        if (!payloadTag.isEmpty() && hasValue) {
            String tag = ChannelText.unquoted(membersOf(record).getOrDefault(payloadTag, ""));
            choice.narrow("/payload" + ChannelText.step(payloadTag), tag, Traits::payloadTags);
        }
        if (choice.unknownAt != null) {
            refuseMalformed(record);
        }
        String tag = null;
        for (ChannelHeader header : record.headers()) {
            if (!headerTag.isEmpty() && header.name().equals(headerTag)) {
                tag = ChannelText.textOf(header.value());
            }
        }
        choice.narrow("/headers" + ChannelText.step(headerTag), tag, Traits::headerTags);
        if (hasValue && !choice.isNamed && variants.size() > 1) {
            choice.left.removeIf(each -> each.traits().isBare());
        }
        return choice;
    }

    /** What is not JSON is no unknown message. Any codec can tell. */
    private void refuseMalformed(ChannelRecord record) {
        try {
            variants.stream()
                    .filter(each -> !each.traits().payloadTags().isEmpty())
                    .findFirst()
                    .ifPresent(each -> each.from(record, null));
        } catch (ValidationException refused) {
            Violation first = refused.errors().get(0);
            if (first.path().equals("/payload") && first.keyword().matches("syntax|limit")) {
                throw refused;
            }
        }
    }

    /** A wrong payload is further off than wrong headers, and a wrong constant than a detail. */
    private static int distance(ValidationException refused) {
        int total = refused.errors().get(0).path().startsWith("/payload") ? 1_000_000 : 0;
        for (Violation error : refused.errors()) {
            boolean isOtherKind = error.keyword().equals("type") && error.path().equals("/payload");
            total += error.keyword().equals("const") || isOtherKind ? 1001 : 1;
        }
        return total;
    }
}
