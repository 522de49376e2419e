package runtime;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;

// @helper ChannelHeader
/**
 * One header of a record.
 *
 * @param name its name
 * @param value its bytes, which are not copied; with null the header is absent
 */
public record ChannelHeader(String name, byte[] value) {
    /** Returns a header whose value is this text in UTF-8. */
    public static ChannelHeader of(String name, String text) {
        return new ChannelHeader(name, text == null ? null : text.getBytes(StandardCharsets.UTF_8));
    }

    /** Returns a client's own headers, which may be null, given how to take one apart. */
    public static <H> List<ChannelHeader> listOf(
            Iterable<H> headers, Function<H, String> name, Function<H, byte[]> value) {
        var listed = new ArrayList<ChannelHeader>();
        if (headers != null) {
            headers.forEach(own -> listed.add(new ChannelHeader(name.apply(own), value.apply(own))));
        }
        return listed;
    }

    /** Returns the headers in a map, which may be null. A value that is not bytes is its text. */
    public static List<ChannelHeader> listOf(Map<String, ?> headers) {
        var listed = new ArrayList<ChannelHeader>();
        if (headers != null) {
            headers.forEach((name, value) -> listed.add(value instanceof byte[] data
                    ? new ChannelHeader(name, data)
                    : of(name, Objects.toString(value, null))));
        }
        return listed;
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof ChannelHeader that
                && name.equals(that.name)
                && Arrays.equals(value, that.value);
    }

    @Override
    public int hashCode() {
        return 31 * name.hashCode() + Arrays.hashCode(value);
    }
}
