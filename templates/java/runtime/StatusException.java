package runtime;

import java.util.Optional;

/** A failure that the API declares. Each operation has a subclass, which has the typed reply. */
public abstract non-sealed class StatusException extends ApiException {
    private static final long serialVersionUID = 1L;

    private final transient RawResponse response;
    private final transient Object body;

    /** For the subclasses that are generated. */
    protected StatusException(WireCall.Failure failure) {
        super(failure.operation(), "failed with status " + failure.response().status(), null);
        response = failure.response();
        body = failure.message().body();
    }

    /** Returns the status code. */
    public int status() {
        return response.status();
    }

    /** Returns the response as it came. */
    public RawResponse response() {
        return response;
    }

    /** Returns the body if it has this type, so that one handler can serve many operations. */
    public <T> Optional<T> body(Class<T> type) {
        return Optional.ofNullable(body).filter(type::isInstance).map(type::cast);
    }
}
