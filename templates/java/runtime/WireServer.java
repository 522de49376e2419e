package runtime;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import runtime.WireTables.Media;
import runtime.WireTables.Payload;
import runtime.WireTables.PayloadKind;
import runtime.WireTables.Requirement;
import runtime.WireTables.Route;

/**
 * Takes a request through routing, credentials and checks to a server's method, and back.
 *
 * @param <S> the server's interface
 * @param <C> the API's credentials
 */
final class WireServer<S, C> {
    private static final Map<Integer, String> TITLES = Map.of(
            400, "Bad Request", 401, "Unauthorized", 403, "Forbidden", 404, "Not Found",
            405, "Method Not Allowed", 413, "Content Too Large", 415, "Unsupported Media Type",
            422, "Unprocessable Content", 500, "Internal Server Error", 501, "Not Implemented");

    private final S server;
    private final Function<WireCredentials, C> typed;
    private final List<WireOperation.Listed<S, C>> operations;
    private final List<Route> addresses;

    /** Ends a request early, with a status of the handler's own. */
    private static final class Refused extends Exception {
        private static final long serialVersionUID = 1L;

        final transient ApiHandler.Refusal refusal;
        final transient WireHeaders headers = new WireHeaders();

        Refused(int status, String detail, List<Violation> errors) {
            super(detail, null, false, false);
            refusal = new ApiHandler.Refusal(status, TITLES.get(status), detail, errors);
        }

        Refused(int status, String detail) {
            this(status, detail, List.of());
        }

        Refused withHeader(String name, String value) {
            headers.add(name, value);
            return this;
        }
    }

    /** A reply that has passed its checks, but for the items of a stream, if it has one. */
    private record Answer(RawResponse response, Payload payload, Media media, ItemStream<?> items) {}

    private WireServer(
            S server, Function<WireCredentials, C> typed, List<WireOperation.Listed<S, C>> listed) {
        this.server = Objects.requireNonNull(server, "server");
        this.typed = typed;
        operations = listed;
        addresses = listed.stream().map(WireOperation.Listed::address).toList();
    }

    /** The operations are in the order in which they are tried. */
    public static <S, C> ApiHandler<C> handler(
            S server, Function<WireCredentials, C> typed, List<WireOperation.Listed<S, C>> listed) {
        return new ApiHandler<>(new WireServer<>(server, typed, listed), new ApiHandler.Settings<>());
    }

    static BinaryContent problem(ApiHandler.Refusal refusal) {
        var errors = new ArrayList<Object>();
        for (Violation violation : refusal.errors()) {
            var error = new LinkedHashMap<String, Object>();
            error.put("pointer", violation.path());
            error.put("detail", violation.message());
            error.put("keyword", violation.keyword());
            errors.add(error);
        }
        var body = new LinkedHashMap<String, Object>();
        body.put("type", "about:blank");
        body.put("title", refusal.title());
        body.put("status", new WireJson.Literal(Integer.toString(refusal.status())));
        body.put("detail", refusal.detail());
        body.put("errors", errors);
        return new BinaryContent(WireJson.bytes(body), null, "application/problem+json");
    }

    static void log(String operation, Throwable failure) {
        System.getLogger(ApiHandler.class.getName())
                .log(System.Logger.Level.ERROR, operation + " could not be answered", failure);
    }

    void serve(ServerExchange exchange, ApiHandler.Settings<C> settings) throws IOException {
        String target = exchange.target();
        String own = target.startsWith(settings.prefix)
                ? target.substring(settings.prefix.length())
                : "";
        WireRequest request = WireRequest.of(
                exchange.method(), own, new WireHeaders(exchange.headers()), new byte[0]);
        try {
            WireOperation<S, C> operation = find(request);
            Route route = operation.table();
            C credentials = admit(route, request, settings);
            WireRequest whole = request.withBody(body(exchange, request, settings));
            Answer answer = guarded(route, settings, () -> answer(
                    route, whole, operation.serve(server, receive(route, whole), credentials)));
            if (answer.items == null) {
                respond(exchange, answer.response);
            } else {
                stream(exchange, route, answer, settings);
            }
        } catch (Refused refused) {
            BinaryContent body = settings.refusalBody.apply(refused.refusal);
            body.contentType().ifPresent(type -> refused.headers.set("content-type", type));
            respond(exchange,
                    new RawResponse(refused.refusal.status(), refused.headers, body.data, null));
        }
    }

    private WireOperation<S, C> find(WireRequest request) throws Refused {
        WirePaths.Destination found = WirePaths.find(addresses, request);
        if (found.index() >= 0) {
            return operations.get(found.index()).loader().get();
        }
        throw found.refusalStatus() == 404
                ? new Refused(404, "No operation has this path.")
                : new Refused(405, "No operation has this method for this path.")
                        .withHeader("allow", String.join(", ", found.allowed()));
    }

    /** A step that runs the user's code. */
    private interface Step<T> {
        T run() throws Exception;
    }

    private static <T> T guarded(Route route, ApiHandler.Settings<?> settings, Step<T> step)
            throws Refused {
        try {
            return step.run();
        } catch (Refused refused) {
            throw refused;
        } catch (WireOperation.Unimplemented absent) {
            throw new Refused(501, "This operation is not implemented.");
        } catch (Throwable failure) {
            settings.errorListener.accept(route.name, failure);
            throw new Refused(500, "The server could not answer.");
        }
    }

    private C admit(Route route, WireRequest request, ApiHandler.Settings<C> settings)
            throws Refused {
        if (route.security.isEmpty()) {
            return null;
        }
        WireCredentials presented = WireCredentials.presentedBy(request, route);
        Requirement met = presented.firstMet(route);
        if (met == null) {
            throw unauthorized(route, "The request lacks the credentials that it needs.");
        }
        C credentials = typed.apply(presented);
        ApiHandler.Access access = guarded(route, settings, () -> Objects.requireNonNull(
                settings.authenticator.check(route.name, credentials, List.copyOf(met.scopes))));
        return switch (access) {
            case ALLOWED -> credentials;
            case UNAUTHORIZED -> throw unauthorized(route, "The credentials are not valid.");
            case FORBIDDEN -> throw new Refused(403, "The credentials do not allow this operation.");
        };
    }

    private static Refused unauthorized(Route route, String detail) {
        List<String> challenges = route.security.stream()
                .flatMap(way -> way.schemes.stream())
                .map(WireCredentials::word)
                .map(word -> word.equals("Basic") ? "Basic realm=\"api\", charset=\"UTF-8\"" : word)
                .distinct()
                .toList();
        return new Refused(401, detail).withHeader("www-authenticate", String.join(", ", challenges));
    }

    private static byte[] body(
            ServerExchange exchange, WireRequest request, ApiHandler.Settings<?> settings)
            throws IOException, Refused {
        int limit = settings.maxBodyBytes;
        String length = request.headers().first("content-length");
        boolean isTooLong = length != null && WireText.isDigits(length)
                && (length.length() > 100
                        || new BigInteger(length).compareTo(BigInteger.valueOf(limit)) > 0);
        if (!isTooLong) {
            InputStream source = exchange.body();
            byte[] data = source.readNBytes(limit);
            if (data.length < limit || source.read() < 0) {
                return data;
            }
        }
        throw new Refused(413, "The body is larger than " + limit + " bytes.")
                .withHeader("connection", "close");
    }

    private static WireMessage receive(Route route, WireRequest request) throws Refused {
        try {
            return request.receive(route, true);
        } catch (WireBodies.UnsupportedType refusal) {
            throw new Refused(415, "The body " + refusal.getMessage() + ".");
        } catch (ValidationException refusal) {
            throw new Refused(route.refusalStatus, "The request is not valid.", refusal.errors());
        }
    }

    private static Answer answer(Route route, WireRequest request, WireMessage reply) {
        ItemStream<?> items = reply.<Object>body() instanceof ItemStream<?> own ? own : null;
        Answer answer = null;
        try {
            answer = checked(route, request, reply, items);
            return answer;
        } finally {
            if (items != null && (answer == null || answer.items == null)) {
                items.close();
            }
        }
    }

    private static Answer checked(
            Route route, WireRequest request, WireMessage reply, ItemStream<?> items) {
        int status = reply.status();
        if (status < 200 || route.responseFor(status) != reply.response()) {
            throw WireFaults.at("/status", "enum", "is not a final status of this reply");
        }
        List<Payload> payloads = WireResponses.payloads(route, status);
        if (payloads.isEmpty() || reply.payload() < 0) {
            return new Answer(
                    WireResponses.send(route, status, reply::head, () -> null), null, null, null);
        }
        Payload payload = payloads.get(reply.payload());
        Media media = preferred(payload, request.headers().all("accept"));
        RawResponse response = WireResponses.send(route, status, reply::head,
                () -> payload.kind == PayloadKind.STREAM
                        ? new WireBodies.Written(media.contentType, new byte[0])
                        : WireBodies.write(payload, media, reply));
        return new Answer(response, payload, media, items);
    }

    /** The first media that the request names, or else the first that it does not refuse. */
    private static Media preferred(Payload payload, List<String> accept) {
        if (payload.media.size() == 1) {
            return payload.media.get(0);
        }
        List<WireMediaType> ranges = WireText.split(String.join(",", accept), ',').stream()
                .map(WireMediaType::parse)
                .toList();
        return payload.media.stream()
                .reduce((best, next) -> liking(next, ranges) > liking(best, ranges) ? next : best)
                .orElseThrow();
    }

    private static int liking(Media media, List<WireMediaType> ranges) {
        String own = WireMediaType.parse(media.contentType).essence();
        return ranges.stream()
                .filter(range -> range.essence().equals(own) && range.matches(media))
                .map(range -> range.parameters().getOrDefault("q", "1").matches("0(\\.0*)?") ? -1 : 1)
                .findFirst()
                .orElse(0);
    }

    private static OutputStream start(ServerExchange exchange, RawResponse response, long length)
            throws IOException {
        Map<String, List<String>> headers = response.fields.byName;
        boolean isHead = exchange.method().equals("HEAD");
        headers.keySet().removeIf(name -> WireHeaders.FRAMING.contains(name)
                && !(isHead && name.equals("content-length"))
                && !(response.status() == 413 && name.equals("connection")));
        return exchange.respond(response.status(), headers, length);
    }

    private static void respond(ServerExchange exchange, RawResponse response) throws IOException {
        byte[] data = exchange.method().equals("HEAD") ? new byte[0] : response.data;
        OutputStream out = start(exchange, response, data.length);
        if (data.length > 0) {
            out.write(data);
            out.flush();
        }
    }

    private static void stream(
            ServerExchange exchange, Route route, Answer answer, ApiHandler.Settings<?> settings)
            throws IOException {
        try (ItemStream<?> items = answer.items) {
            OutputStream out = start(exchange, answer.response, -1);
            out.flush();
            Iterator<?> next = guarded(route, settings, items::iterator);
            for (long index = 0; guarded(route, settings, next::hasNext); index++) {
                String path = "/body/" + index;
                out.write(guarded(route, settings, () -> {
                    Object item = next.next();
                    return WireFaults.beneath(
                            path, () -> WireItems.write(answer.payload, answer.media, item));
                }));
                out.flush();
            }
        } catch (Refused tooLate) {
            throw new IOException("the stream of " + route.name + " was cut short");
        }
    }
}
