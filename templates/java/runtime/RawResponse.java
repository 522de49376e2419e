package runtime;

import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A response as it is on the wire. */
public final class RawResponse {
    private final int status;
    final WireHeaders fields;
    final byte[] data;
    /** The body of a stream that is still being received, or null. */
    final InputStream unread;

    RawResponse(int status, WireHeaders fields, byte[] data, InputStream unread) {
        this.status = status;
        this.fields = fields;
        this.data = data;
        this.unread = unread;
    }

    /** Returns a response of your own making. */
    public static RawResponse of(int status, Map<String, List<String>> headers, byte[] body) {
        return new RawResponse(status, new WireHeaders(headers), body.clone(), null);
    }

    /** Returns the status code. */
    public int status() {
        return status;
    }

    /** Returns the lines of each header, by its name in lower case. */
    public Map<String, List<String>> headers() {
        var copy = new LinkedHashMap<String, List<String>>();
        fields.byName.forEach((name, lines) -> copy.put(name, List.copyOf(lines)));
        return Collections.unmodifiableMap(copy);
    }

    /** Returns the first line of a header, whose name may have any case. */
    public Optional<String> header(String name) {
        return Optional.ofNullable(fields.first(name));
    }

    /** Returns the body in a new array. That of a stream is not kept, and is empty here. */
    public byte[] body() {
        return data.clone();
    }

    /** Returns the body, read as UTF-8. */
    public String text() {
        return new String(data, StandardCharsets.UTF_8);
    }

    /** Returns the status and the size, and nothing that could be secret. */
    @Override
    public String toString() {
        return "RawResponse[status=" + status + ", " + data.length + " bytes]";
    }
}
