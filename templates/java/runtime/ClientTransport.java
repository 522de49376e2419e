package runtime;

import java.net.http.HttpRequest;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;

/** Stands between a client and the network, for retries, tracing or a fake server. */
@FunctionalInterface
public interface ClientTransport {
    /**
     * Returns the response to a request, which holds the credentials.
     *
     * @param network sends a request, and may be called any number of times within the timeout
     */
    CompletableFuture<RawResponse> send(
            HttpRequest request, Function<HttpRequest, CompletableFuture<RawResponse>> network);
}
