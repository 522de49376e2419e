package runtime;

import java.util.function.Supplier;
import runtime.WireTables.Route;

/**
 * Joins one operation to its method of a server.
 *
 * @param <S> the server's interface
 * @param <C> the API's credentials
 */
public interface WireOperation<S, C> {
    /** Returns the whole route. */
    Route table();

    /** Calls the server's method, and returns its reply. */
    WireMessage serve(S server, WireMessage call, C credentials) throws Exception;

    /** An operation that is loaded when it is first asked for. Its address is enough to route. */
    record Listed<S, C>(Route address, Supplier<WireOperation<S, C>> loader) {}

    /** What a method throws if nobody has implemented it. */
    final class Unimplemented extends RuntimeException {
        private static final long serialVersionUID = 1L;

        /** Makes one with no stack trace. */
        public Unimplemented() {
            super("the operation is not implemented", null, false, false);
        }
    }
}
