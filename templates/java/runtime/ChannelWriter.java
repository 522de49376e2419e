package runtime;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

// @helper ChannelWriter
/** Gathers the parts of a record. */
final class ChannelWriter {
    // @member
    private final List<ChannelHeader> headers = new ArrayList<>();
    private byte[] value;
    private byte[] key;

    // @member putPayload
    <T> void putPayload(JsonCodec<T> codec, String kinds, T model) {
        value = ChannelText.encodePart("/payload", codec, kinds, model);
    }

    // @member putHeaders
    <T> void putHeaders(JsonCodec<T> codec, T model) {
        String text = ChannelText.atPath("/headers", () -> codec.encode(model));
        ChannelText.members(text).forEach((name, literal) -> {
            if (!literal.equals("null")) {
                headers.add(new ChannelHeader(name, ChannelText.toText(literal)));
            }
        });
    }

    // @member putKey
    <T> void putKey(JsonCodec<T> codec, String kinds, Optional<T> model) {
        key = model.map(own -> ChannelText.encodePart("/key", codec, kinds, own)).orElse(null);
    }

    // @member putRawPayload
    void putRawPayload(Bytes payload) {
        value = payload.toByteArray();
    }

    // @member putRawKey
    void putRawKey(Optional<Bytes> given) {
        key = given.map(Bytes::toByteArray).orElse(null);
    }

    // @member
    /** Puts them first, since the last header of a name is the one that counts. */
    void putOthers(List<ChannelHeader> others) {
        headers.addAll(0, ChannelTable.present(others));
    }

    ChannelRecord finish(String contentType) {
        return new ChannelRecord(List.copyOf(headers), value, key, contentType);
    }
}
