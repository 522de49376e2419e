package runtime;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** The models of a call or of a reply. The code of its operation knows their types. */
final class WireMessage {
    public static final WireMessage EMPTY = new WireMessage(-1, 0, null, -1, null, Map.of());

    private final int response;
    private final int status;
    private final Object head;
    private final int payload;
    private final Object body;
    final Map<String, List<BinaryContent>> files;

    private WireMessage(int response, int status, Object head, int payload, Object body,
            Map<String, List<BinaryContent>> files) {
        this.response = response;
        this.status = status;
        this.head = head;
        this.payload = payload;
        this.body = body;
        this.files = files;
    }

    /** A call with these parameters. */
    public static WireMessage call(Object params) {
        return EMPTY.withHead(params);
    }

    /** A reply by one of its route's responses. */
    public static WireMessage reply(int response, int status) {
        return EMPTY.withStatus(response, status);
    }

    WireMessage withStatus(int index, int code) {
        return new WireMessage(index, code, head, payload, body, files);
    }

    /** Sets a call's parameters or a reply's headers. */
    public WireMessage withHead(Object model) {
        return new WireMessage(response, status, model, payload, body, files);
    }

    /** Sets the body, as one of the payloads. Null leaves it out. */
    public WireMessage withBody(int index, Object model) {
        return model == null ? this : new WireMessage(response, status, head, index, model, files);
    }

    /** Chooses a payload, which may have no model. */
    public WireMessage withPayload(int index) {
        return new WireMessage(response, status, head, index, body, files);
    }

    /** Adds a file of one of the payloads. Null leaves it out. */
    public WireMessage withFile(int index, String name, BinaryContent file) {
        return file == null ? this : withFiles(index, name, List.of(file));
    }

    /** Adds the files of one name. Null or none leaves them out. */
    public WireMessage withFiles(int index, String name, List<BinaryContent> given) {
        if (given == null || given.isEmpty()) {
            return this;
        }
        var all = new LinkedHashMap<>(files);
        all.put(name, List.copyOf(given));
        return new WireMessage(response, status, head, index, body, all);
    }

    /** The index of a reply's response. */
    public int response() {
        return response;
    }

    public int status() {
        return status;
    }

    /** The index of the body's payload, or -1 if there is no body. */
    public int payload() {
        return payload;
    }

    @SuppressWarnings("unchecked")
    public <T> T head() {
        return (T) head;
    }

    @SuppressWarnings("unchecked")
    public <T> T body() {
        return (T) body;
    }

    public <T> Optional<T> optionalBody() {
        return Optional.ofNullable(body());
    }

    public BinaryContent file(String name) {
        return Objects.requireNonNull(files.get(name), name).get(0);
    }

    public Optional<BinaryContent> optionalFile(String name) {
        return files(name).stream().findFirst();
    }

    public List<BinaryContent> files(String name) {
        return files.getOrDefault(name, List.of());
    }
}
