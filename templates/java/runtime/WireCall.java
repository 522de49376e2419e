package runtime;

import java.util.function.Function;
import runtime.WireTables.Route;

/** What a client is to send, and how a declared failure is thrown. */
final class WireCall {
    final Route route;
    final WireMessage message;
    final Function<Failure, StatusException> failure;

    /** A declared failure, before it has its operation's type. */
    public record Failure(String operation, RawResponse response, WireMessage message) {}

    /** The function is null for an operation that declares no failure. */
    public WireCall(Route route, WireMessage message, Function<Failure, StatusException> failure) {
        this.route = route;
        this.message = message;
        this.failure = failure;
    }
}
