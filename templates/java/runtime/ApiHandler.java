package runtime;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * Routes and checks requests, calls a server's methods, and checks their replies.
 *
 * <p>It cannot change: each {@code with} method returns a copy.
 *
 * @param <C> the API's credentials
 */
public final class ApiHandler<C> implements HttpHandler {
    private final WireServer<?, C> server;
    private final Settings<C> settings;

    /** What an {@link Authenticator} decides. */
    public enum Access {
        /** The request goes on. */
        ALLOWED,
        /** The credentials are not valid, and the status is 401. */
        UNAUTHORIZED,
        /** The credentials are not enough, and the status is 403. */
        FORBIDDEN
    }

    /**
     * Verifies credentials, before the request's body is read.
     *
     * @param <C> the API's credentials
     */
    @FunctionalInterface
    public interface Authenticator<C> {
        /**
         * Decides on a request to an operation that declares security.
         *
         * @param operation its method and path, such as {@code GET /pets/{id}}
         * @param scopes those of the first requirement that the credentials meet
         */
        Access check(String operation, C credentials, List<String> scopes) throws Exception;
    }

    /**
     * An answer that the handler gives in place of an operation's own.
     *
     * @param status the status code
     * @param title its reason phrase
     * @param detail a sentence for people
     * @param errors what is wrong with the request, which may be nothing
     */
    public record Refusal(int status, String title, String detail, List<Violation> errors) {}

    /** They are changed only before the handler that holds them is made. */
    static final class Settings<C> {
        String prefix = "";
        int maxBodyBytes = 10 << 20;
        Authenticator<C> authenticator = (operation, credentials, scopes) -> Access.ALLOWED;
        Function<Refusal, BinaryContent> refusalBody = WireServer::problem;
        BiConsumer<String, Throwable> errorListener = WireServer::log;
    }

    ApiHandler(WireServer<?, C> server, Settings<C> settings) {
        this.server = server;
        this.settings = settings;
    }

    private ApiHandler<C> with(Consumer<Settings<C>> change) {
        var copy = new Settings<C>();
        copy.prefix = settings.prefix;
        copy.maxBodyBytes = settings.maxBodyBytes;
        copy.authenticator = settings.authenticator;
        copy.refusalBody = settings.refusalBody;
        copy.errorListener = settings.errorListener;
        change.accept(copy);
        return new ApiHandler<>(server, copy);
    }

    /** Sets what every path starts with, such as {@code /v1}, after any context's own path. */
    public ApiHandler<C> withPrefix(String prefix) {
        if (!prefix.isEmpty() && !prefix.startsWith("/")) {
            throw new IllegalArgumentException("a prefix must start with a slash");
        }
        return with(copy -> copy.prefix = prefix.replaceFirst("/$", ""));
    }

    /** Sets the limit on a request's body, which is otherwise 10 MiB. */
    public ApiHandler<C> withMaxBodyBytes(int size) {
        if (size < 0) {
            throw new IllegalArgumentException("the limit must not be negative");
        }
        return with(copy -> copy.maxBodyBytes = size);
    }

    /** Sets what verifies credentials. Without it, it is enough that they are there. */
    public ApiHandler<C> withAuthenticator(Authenticator<C> authenticator) {
        Objects.requireNonNull(authenticator, "authenticator");
        return with(copy -> copy.authenticator = authenticator);
    }

    /** Sets what gives a refusal its body and media type, in place of RFC 9457's. */
    public ApiHandler<C> withRefusalBody(Function<Refusal, BinaryContent> writer) {
        Objects.requireNonNull(writer, "writer");
        return with(copy -> copy.refusalBody = writer);
    }

    /**
     * Sets what is told of an operation, and of what its method threw or what was wrong with its
     * reply. Without it, they go to {@code System.Logger}.
     */
    public ApiHandler<C> withErrorListener(BiConsumer<String, Throwable> listener) {
        Objects.requireNonNull(listener, "listener");
        return with(copy -> copy.errorListener = listener);
    }

    /**
     * Answers a request of any framework.
     *
     * @throws IOException if the response is not whole, and its connection must be dropped
     */
    public void serve(ServerExchange exchange) throws IOException {
        server.serve(exchange, settings);
    }

    /** Answers a request of the JDK's server, under the path of its context. */
    @Override
    public void handle(HttpExchange exchange) throws IOException {
        var own = new WireJdkExchange(exchange);
        serve(own);
        // This is not reached for a stream that failed, since it would end that one cleanly.
        own.finish();
    }
}
