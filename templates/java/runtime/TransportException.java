package runtime;

import java.net.http.HttpTimeoutException;

/** A call that got no whole response. The server may or may not have acted on it. */
public final class TransportException extends ApiException {
    private static final long serialVersionUID = 1L;

    TransportException(String operation, String what, Throwable cause) {
        super(operation, what, cause);
    }

    /** Returns whether the time for the call, or for its connection, ran out. */
    public boolean isTimeout() {
        return getCause() instanceof HttpTimeoutException;
    }
}
