package runtime;

/**
 * The failure of a call that was valid. Its message shows no credential and no body.
 *
 * <p>It is a {@link StatusException}, an {@link UnexpectedResponseException} or a {@link
 * TransportException}.
 */
public abstract sealed class ApiException extends RuntimeException
        permits StatusException, UnexpectedResponseException, TransportException {
    private static final long serialVersionUID = 1L;

    /** The operation that was called. */
    private final String operation;

    ApiException(String operation, String what, Throwable cause) {
        super(operation + " " + what, cause);
        this.operation = operation;
    }

    /** Returns the operation's method and path, such as {@code GET /pets/{id}}. */
    public String operation() {
        return operation;
    }
}
