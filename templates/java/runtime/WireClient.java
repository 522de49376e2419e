package runtime;

import java.net.http.HttpTimeoutException;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** Makes the calls of a generated client, blocking or not. */
final class WireClient {
    final ClientOptions.Values options;
    final WireCredentials credentials;
    /** The API's own URL, which may be empty. */
    final String usualUrl;
    /** Whether requests go to the very URL that is given, with no path added. */
    final boolean isForWebhooks;
    private final ClientOptions given;

    public WireClient(
            ClientOptions options, WireCredentials credentials, String usualUrl, boolean webhooks) {
        this.given = Objects.requireNonNull(options, "options");
        this.options = options.values;
        this.credentials = credentials;
        this.usualUrl = usualUrl;
        this.isForWebhooks = webhooks;
    }

    public WireClient withOptions(UnaryOperator<ClientOptions> change) {
        return new WireClient(change.apply(given), credentials, usualUrl, isForWebhooks);
    }

    private long timeoutNanos() {
        return TimeUnit.NANOSECONDS.convert(options.timeout);
    }

    /** Returns a success. Its checks run on the caller's thread, and so does what they throw. */
    public WireMessage send(WireCall call) {
        var exchange = new WireExchange(this, call);
        RawResponse response;
        try {
            response = exchange.start().get(timeoutNanos(), TimeUnit.NANOSECONDS);
        } catch (InterruptedException interruption) {
            Thread.currentThread().interrupt();
            throw exchange.fail(interruption);
        } catch (ExecutionException | TimeoutException failure) {
            throw exchange.fail(translated(failure));
        }
        return exchange.read(response);
    }

    /** As {@link #send}. Cancelling the result gives up the request. */
    public <T> CompletableFuture<T> sendAsync(WireCall call, Function<WireMessage, T> convert) {
        WireExchange exchange;
        try {
            exchange = new WireExchange(this, call);
        } catch (RuntimeException refusal) {
            return CompletableFuture.failedFuture(refusal);
        }
        CompletableFuture<T> result = exchange.start()
                .orTimeout(timeoutNanos(), TimeUnit.NANOSECONDS)
                .handleAsync((response, failure) -> {
                    if (failure != null) {
                        throw exchange.fail(translated(failure));
                    }
                    return convert.apply(exchange.read(response));
                });
        result.whenComplete((value, failure) -> {
            if (failure != null) {
                exchange.abandon();
            }
        });
        return result;
    }

    private Throwable translated(Throwable failure) {
        return failure instanceof TimeoutException
                ? new HttpTimeoutException("no response within " + options.timeout)
                : failure;
    }
}
