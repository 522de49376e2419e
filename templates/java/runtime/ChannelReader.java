package runtime;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;

// @helper ChannelReader
/** Gives the parts of a record. The typed headers are asked for before the others. */
final class ChannelReader {
    // @member
    private final ChannelRecord record;
    private final byte[] value;
    private final String tag;
    private List<ChannelHeader> others;

    ChannelReader(ChannelRecord record, String tag) {
        this.record = record;
        this.value = record.value() == null ? new byte[0] : record.value();
        this.tag = tag;
        this.others = record.headers();
    }

    // @member readPayload
    <T> T readPayload(JsonCodec<T> codec, String kinds) {
        return ChannelText.decodePart("/payload", codec, kinds, value);
    }

    // @member readHeaders
    /** The name of each declared header is followed by the kinds that its text may spell. */
    <T> T readHeaders(JsonCodec<T> codec, String rest, String... declared) {
        var kinds = new HashMap<String, String>();
        for (int at = 0; at < declared.length; at += 2) {
            kinds.put(declared[at], declared[at + 1]);
        }
        List<ChannelHeader> all = record.headers();
        var last = new HashMap<String, Integer>();
        for (int at = 0; at < all.size(); at++) {
            last.put(all.get(at).name(), at);
        }
        others = new ArrayList<>();
        var text = new StringJoiner(",", "{", "}");
        for (int at = 0; at < all.size(); at++) {
            String name = all.get(at).name();
            byte[] data = all.get(at).value();
            if (last.get(name) == at && (kinds.containsKey(name) || ChannelText.textOf(data) != null)) {
                String path = "/headers" + ChannelText.step(name);
                String json = ChannelText.toJson(path, data, kinds.getOrDefault(name, rest));
                text.add(ChannelText.quoted(name) + ":" + json);
            } else {
                others.add(all.get(at));
            }
        }
        return ChannelText.atPath("/headers", () -> codec.decode(text.toString()));
    }

    // @member readKey
    <T> Optional<T> readKey(JsonCodec<T> codec, String kinds) {
        return Optional.ofNullable(record.key())
                .map(data -> ChannelText.decodePart("/key", codec, kinds, data));
    }

    // @member rawPayload
    Bytes rawPayload() {
        return Bytes.of(value);
    }

    // @member rawKey
    Optional<Bytes> rawKey() {
        return Optional.ofNullable(record.key()).map(Bytes::of);
    }

    // @member
    List<ChannelHeader> readOthers() {
        return others;
    }

    // @member unknownTag
    String unknownTag() {
        return tag;
    }
}
