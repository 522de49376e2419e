package runtime;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import runtime.WireTables.Requirement;
import runtime.WireTables.Response;
import runtime.WireTables.Route;
import runtime.WireTables.Scheme;

/** One call, from its first request through any redirects to its result. */
final class WireExchange {
    private static final int MOST_REDIRECTS = 10;
    private static final Set<Integer> REDIRECTS = Set.of(301, 302, 303, 307, 308);
    /** The JDK's client refuses to be given these, besides those of framing. */
    private static final Set<String> RESTRICTED = Set.of("expect", "upgrade");
    /** The only headers that follow a redirect to another origin. Any other may hold a secret. */
    private static final Set<String> PUBLIC = Set.of(
            "accept", "accept-language", "content-encoding", "content-type", "idempotency-key",
            "if-match", "if-modified-since", "if-none-match", "if-range", "if-unmodified-since",
            "range");

    private final WireCall call;
    private final Route route;
    private final ClientOptions.Values options;
    private final WireHeaders headers;
    /** The pairs of the query that are credentials. */
    private final List<String> keys = new ArrayList<>();
    private final List<String> secrets = new ArrayList<>();
    private String method;
    private URI uri;
    private byte[] body;
    private int redirects;
    private boolean hasLeftOrigin;

    private final List<CompletableFuture<HttpResponse<RawResponse>>> sent = new ArrayList<>();
    private boolean isOver;

    /** It starts threads, so it is made only if it is needed. */
    private static final class Shared {
        static final HttpClient CLIENT = HttpClient.newHttpClient();
    }

    /** Checks and writes the call. Nothing is sent yet. */
    WireExchange(WireClient client, WireCall call) {
        this.call = call;
        route = call.route;
        options = client.options;
        WireRequest request = WireRequest.send(
                route, call.message::head, () -> WireBodies.write(route.payloads, call.message));
        method = request.method();
        headers = request.headers();
        body = request.body();
        options.headers.forEach((name, value) -> {
            if (headers.first(name) == null) {
                headers.add(name, value);
            } else if (name.equals("cookie")) {
                headers.set(name, WireRequest.joined(headers.first(name), "; ", value));
            }
        });
        authorize(client.credentials);
        String query = WireRequest.joined(request.query(), "&", String.join("&", keys));
        String base = !options.baseUrl.isEmpty() ? options.baseUrl
                : route.server.isEmpty() ? client.usualUrl : route.server;
        List<String> parts = List.of(base.split("\\?", 2));
        String address = client.isForWebhooks
                ? parts.get(0)
                : parts.get(0).replaceFirst("/$", "") + request.path();
        query = WireRequest.joined(parts.size() > 1 ? parts.get(1) : "", "&", query);
        uri = ClientOptions.webUri(WireRequest.joined(address, "?", query));
        if (uri == null || client.isForWebhooks && options.baseUrl.isEmpty()) {
            throw new IllegalStateException(route.name + " has no URL: give the client a base URL");
        }
    }

    /** Adds the credentials that travel in headers, and keeps those of the query. */
    private void authorize(WireCredentials credentials) {
        Requirement way = credentials.firstMet(route);
        for (Scheme scheme : way == null ? List.<Scheme>of() : way.schemes) {
            String secret = credentials.secret(scheme.name).orElseThrow();
            String encoded = WireText.encode(secret, "");
            secrets.addAll(List.of(secret, encoded));
            switch (scheme.kind) {
                case TOKEN, BASIC ->
                        headers.set("authorization", WireCredentials.word(scheme) + " " + secret);
                case HEADER -> headers.set(scheme.key, secret);
                case QUERY -> keys.add(WireText.encode(scheme.key, "") + "=" + encoded);
                case COOKIE -> {
                    if (secret.indexOf(';') >= 0) {
                        throw new IllegalArgumentException("a cookie cannot hold a semicolon");
                    }
                    String pair = scheme.key + "=" + secret;
                    headers.set("cookie", WireRequest.joined(headers.first("cookie"), "; ", pair));
                }
            }
        }
    }

    /** Sends the request, and gives the last response. */
    CompletableFuture<RawResponse> start() {
        return CompletableFuture.completedFuture(this)
                .thenCompose(it -> options.transport.send(request(), this::transmit))
                .thenCompose(raw -> redirect(raw) ? start() : CompletableFuture.completedFuture(raw));
    }

    private HttpRequest request() {
        HttpRequest.Builder builder = HttpRequest.newBuilder(uri).method(method, body.length == 0
                ? HttpRequest.BodyPublishers.noBody()
                : HttpRequest.BodyPublishers.ofByteArray(body));
        if (options.httpClient == null && uri.getScheme().equalsIgnoreCase("http")) {
            // Many servers lose the body of a request that offers to upgrade to HTTP/2.
            builder.version(HttpClient.Version.HTTP_1_1);
        }
        headers.byName.forEach((name, lines) -> {
            if (!WireHeaders.FRAMING.contains(name) && !RESTRICTED.contains(name)) {
                lines.forEach(line -> builder.header(name, line));
            }
        });
        if (headers.first("accept") == null && !route.accept.isEmpty()) {
            builder.header("accept", route.accept);
        }
        return builder.build();
    }

    private synchronized CompletableFuture<RawResponse> transmit(HttpRequest request) {
        if (isOver) {
            return CompletableFuture.failedFuture(new CancellationException("the call is over"));
        }
        HttpClient client = options.httpClient == null ? Shared.CLIENT : options.httpClient;
        CompletableFuture<HttpResponse<RawResponse>> response = client.sendAsync(
                request, info -> WireDownload.of(route, info, options.maxResponseBytes));
        sent.add(response);
        return response.thenApply(HttpResponse::body);
    }

    /** Whether the response is a redirect to follow. If so, the request is changed to do that. */
    private boolean redirect(RawResponse raw) {
        int status = raw.status();
        int index = route.responseFor(status);
        Response declared = index < 0 ? null : route.responses.get(index);
        boolean isDeclared = declared != null && declared.most - declared.least < 100;
        String location = raw.fields.first("location");
        if (isDeclared || !REDIRECTS.contains(status) || location == null || location.isEmpty()) {
            return false;
        }
        URI next = resolve(location);
        if (next == null || isSecure(uri) && !isSecure(next)) {
            throw new CompletionException(
                    new IOException("a redirect leads away from HTTP, or from https to http"));
        }
        if (++redirects > MOST_REDIRECTS) {
            throw new CompletionException(new IOException("there were too many redirects"));
        }
        hasLeftOrigin |= !origin(next).equals(origin(uri));
        if (hasLeftOrigin) {
            headers.byName.keySet().retainAll(PUBLIC);
        }
        uri = keys.isEmpty() ? next : withKeysAtHome(next);
        if (status == 303 && !method.equals("HEAD") || status < 303 && method.equals("POST")) {
            method = "GET";
            body = new byte[0];
            headers.byName.remove("content-type");
        }
        return true;
    }

    private URI resolve(String location) {
        String reference = location.split("#", 2)[0];
        try {
            // URI.resolve follows an older RFC, which drops the last segment before a lone query.
            return ClientOptions.webUri(reference.startsWith("?")
                    ? withoutQuery(uri) + reference
                    : uri.resolve(reference).toString());
        } catch (IllegalArgumentException malformed) {
            return null;
        }
    }

    private static String withoutQuery(URI whole) {
        return whole.toString().split("\\?", 2)[0];
    }

    /** A server may echo the query, with its key, in a Location. */
    private URI withKeysAtHome(URI next) {
        String given = next.getRawQuery() == null ? "" : next.getRawQuery();
        List<String> pairs = new ArrayList<>(WireText.split(given, '&'));
        pairs.removeIf(pair -> pair.isEmpty()
                || keys.stream().anyMatch(key -> plain(key).equals(plain(pair))));
        if (!hasLeftOrigin) {
            pairs.addAll(keys);
        }
        return URI.create(WireRequest.joined(withoutQuery(next), "?", String.join("&", pairs)));
    }

    /** One text for every spelling of a query's pair. */
    private static String plain(String pair) {
        return Objects.toString(WireText.decode(pair, true), pair).replace('+', ' ');
    }

    private static boolean isSecure(URI of) {
        return of.getScheme().equalsIgnoreCase("https");
    }

    private static String origin(URI of) {
        int usual = isSecure(of) ? 443 : 80;
        int port = of.getPort() < 0 ? usual : of.getPort();
        return (of.getScheme() + "://" + of.getHost() + ":" + port).toLowerCase(Locale.ROOT);
    }

    /** Returns the message of a success, and throws for any other response. */
    WireMessage read(RawResponse raw) {
        WireMessage message;
        try {
            message = WireResponses.receive(route, raw, choice ->
                    new WireItemIterator(this, raw, choice, options.maxResponseBytes).asStream());
        } catch (ValidationException refusal) {
            abandon();
            throw unexpected(raw, refusal);
        }
        if (!WireDownload.isSuccess(route, raw.status())) {
            abandon();
            throw call.failure.apply(new WireCall.Failure(route.name, raw, message));
        }
        end(raw);
        return message;
    }

    UnexpectedResponseException unexpected(RawResponse raw, ValidationException refusal) {
        return new UnexpectedResponseException(route.name, raw, refusal);
    }

    /** Gives up the call, and returns what to throw. A cause that shows a secret is left out. */
    TransportException fail(Throwable failure) {
        abandon();
        Throwable cause = failure;
        while ((cause instanceof CompletionException || cause instanceof ExecutionException)
                && cause.getCause() != null) {
            cause = cause.getCause();
        }
        boolean isSafe = !showsSecret(cause, 0);
        String why = isSafe ? cause.toString() : cause.getClass().getName();
        return new TransportException(route.name, "did not complete: " + why, isSafe ? cause : null);
    }

    private boolean showsSecret(Throwable failure, int depth) {
        if (failure == null || depth > 20) {
            return failure != null;
        }
        return secrets.stream().anyMatch(failure.toString()::contains)
                || List.of(failure.getSuppressed()).stream().anyMatch(it -> showsSecret(it, depth + 1))
                || showsSecret(failure.getCause(), depth + 1);
    }

    /** Stops every request and stream of the call. */
    void abandon() {
        end(null);
    }

    /** Stops whatever a transport has started, but for the response that is kept. */
    private void end(RawResponse kept) {
        List<CompletableFuture<HttpResponse<RawResponse>>> all;
        synchronized (this) {
            isOver = true;
            all = List.copyOf(sent);
        }
        for (CompletableFuture<HttpResponse<RawResponse>> response : all) {
            if (!response.isDone()) {
                response.cancel(true);
            }
            response.thenApply(HttpResponse::body).thenAccept(raw -> {
                if (raw != kept) {
                    WireDownload.discard(raw);
                }
            });
        }
    }
}
