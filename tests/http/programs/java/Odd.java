import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.lang.System;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.http.HttpClient;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import odd.*;

/** Uses the hooks and the rarer operations of odd.yaml. Its arguments name the methods to run. */
@SuppressWarnings("deprecation")
public final class Odd implements PartialApiServer, WebhookServer {
    private static final Route ROUTE = Route.builder().name("a").build();
    private static final ApiCredentials BOTH = ApiCredentials.NONE.withKey("k").withSession("s");

    private final HttpServer server = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
    private final ApiHandler<ApiCredentials> handler = ApiServer.handler(this);
    private volatile String seen;
    private int mounts;

    private Odd() throws IOException {}

    @Override
    public WaitReply wait_(String class_, long params_, WaitParamsCookie cookie, ApiCredentials credentials) {
        seen = cookie.theme().orElseThrow() + " " + credentials + " "
                + credentials.basic().map(BasicCredential::password).or(credentials::session).orElse("");
        return switch (class_) {
            case "csv" -> new WaitReply.Status200Csv("\u00e9");
            case "clash" -> new WaitReply.Status409_(odd.Exception.builder().why("w").build());
            case "range" -> new WaitReply.Status5XX((int) params_, Status409.builder().build());
            case "null" -> null;
            default -> new WaitReply.Status200(ROUTE);
        };
    }

    @Override
    public HandlerReply handler_(Optional<odd.Thread> body) {
        return body.isEmpty() ? new HandlerReply.Status2XX(204, null) : new HandlerReply.Status2XX(200, 1L);
    }

    @Override
    public HandlerReply handlerWithLines(List<Long> body) {
        return new HandlerReply.Status2XX(201, body.stream().mapToLong(Long::longValue).sum());
    }

    @Override
    public HandlerReply handlerWithBytes(BinaryContent body) {
        seen = body.contentType().orElseThrow();
        return new HandlerReply.Status2XX(200, (long) body.size());
    }

    @Override
    public AsyncReply async_(Optional<BinaryContent> credentials_, List<BinaryContent> pages) {
        String name = credentials_.flatMap(BinaryContent::filename).orElse("none");
        return new AsyncReply.Status302(new Async302Headers("/" + name + pages.size()));
    }

    @Override
    public PaidReply paid(Route body) {
        seen = body.name();
        return new PaidReply.Status204();
    }

    private String mount(HttpHandler given) {
        server.createContext("/m" + ++mounts, given);
        return "http://127.0.0.1:" + server.getAddress().getPort() + "/m" + mounts;
    }

    private ApiClient client(HttpHandler given) {
        return new ApiClient(mount(given), BOTH);
    }

    private static void same(Object wanted, Object got) {
        if (!Objects.equals(wanted, got)) {
            throw new AssertionError("wanted " + wanted + ", got " + got);
        }
    }

    private static <T extends Throwable> T thrown(java.lang.Class<T> type, java.lang.Runnable step) {
        try {
            step.run();
        } catch (RuntimeException failure) {
            return type.cast(failure);
        }
        throw new AssertionError("nothing was thrown");
    }

    private static RawResponse refusal(java.lang.Runnable step) {
        return thrown(UnexpectedResponseException.class, step).response();
    }

    private void credentials() {
        String url = mount(handler);
        new ApiClient(url, BOTH).wait_("a", 1, WaitParamsCookie.builder().theme("light").build());
        same("light ApiCredentials[key=<redacted>, session=<redacted>] s", seen);
        new ApiClient(url, BOTH.withBasic("ann", "p:\u00e9")).wait_("a", 1);
        same("dark ApiCredentials[basic=<redacted>] p:\u00e9", seen);
        new ApiClient(url, ApiCredentials.NONE.withKey("half")).wait_("a", 1);
        same("dark ApiCredentials[] ", seen);
        var count = new AtomicInteger();
        var fresh = new ApiClient(url, BOTH.withSession(() -> "s" + count.incrementAndGet()));
        fresh.wait_("a", 1);
        fresh.wait_("a", 1);
        same(true, seen.endsWith(" s2"));
        same(false, thrown(IllegalArgumentException.class, () -> BOTH.withKey("s3cret\r\n")).toString().contains("s3cret"));
        thrown(IllegalArgumentException.class, () -> BOTH.withBasic("a:b", ""));
    }

    private void authenticator() {
        var asked = new ArrayList<Object>();
        RawResponse forbidden = refusal(() -> client(handler.withAuthenticator((operation, credentials, scopes) -> {
            asked.addAll(List.of(operation, credentials.key(), scopes));
            return ApiHandler.Access.FORBIDDEN;
        })).wait_("a", 1));
        same(403, forbidden.status());
        same(List.of("GET /things/{class}/{params}", Optional.of("k"), List.of("read")), asked);
        RawResponse unknown = refusal(() -> client(handler.withAuthenticator((a, b, c) -> ApiHandler.Access.UNAUTHORIZED)).wait_("a", 1));
        same(List.of(401, "Basic realm=\"api\", charset=\"UTF-8\", ApiKey"), List.of(unknown.status(), unknown.header("WWW-Authenticate").orElseThrow()));
    }

    private void replies() {
        ApiClient client = client(handler);
        same(new WaitReply.Status200(ROUTE), client.wait_("a/b", 1));
        same(new WaitReply.Status200Csv("\u00e9"), client.async().wait_("csv", 1).join());
        WaitException clash = thrown(WaitException.class, () -> client.wait_("clash", 1));
        same(new WaitReply.Status409_(odd.Exception.builder().why("w").build()), clash.reply());
        same(Optional.empty(), clash.body(Route.class));
        same(503, thrown(WaitException.class, () -> client.wait_("range", 503)).reply().status());
        same("/none0", client.asyncReply().headers().location());
        for (String accept : List.of("application/vnd.odd+json", "application/json;q=0, */*", "application/vnd.odd+json, */*;q=0.1")) {
            client.withOptions(options -> options.withHeader("Accept", accept).withTransport((request, network) ->
                    network.apply(request).whenComplete((raw, failure) -> seen = raw.header("content-type").orElseThrow()))).wait_("a", 1);
            same("application/vnd.odd+json", seen);
        }
    }

    private void bodies() {
        ApiClient client = client(handler);
        same(null, client.handler_());
        same(1L, client.handler_(odd.Thread.builder().build()));
        same(new HandlerReply.Status2XX(201, 5L), client.handlerWithLinesReply(List.of(2L, 3L)));
        BinaryContent bytes = BinaryContent.of(new byte[] {1, -1});
        same(2L, client.handlerWithBytes(bytes.withContentType("image/png")));
        same("image/png", seen);
        Violation wrong = thrown(ValidationException.class, () -> client.handlerWithBytes(bytes.withContentType("text/html"))).errors().get(0);
        same("/body contentType", wrong.path() + " " + wrong.keyword());
        same("/credentials2", client.asyncReply(bytes, List.of(bytes, bytes)).headers().location());
        same("required", thrown(ValidationException.class, () -> client.async_(null, List.of(bytes))).errors().get(0).keyword());
    }

    private void options() {
        same(501, refusal(() -> client(handler).later()).status());
        same(404, refusal(() -> client(handler.withPrefix("/v1")).later()).status());
        same(1L, new ApiClient(mount(handler.withPrefix("/v1/")) + "/v1", BOTH).handlerWithLines(List.of(1L)));
        ApiClient small = client(handler.withMaxBodyBytes(2).withRefusalBody(refusal ->
                BinaryContent.of(refusal.title().getBytes(StandardCharsets.UTF_8)).withContentType("text/plain")));
        same(1L, small.handlerWithLines(List.of(1L)));
        same("Content Too Large", refusal(() -> small.handlerWithBytes(BinaryContent.of(new byte[4 << 20]))).text());
        var told = new ArrayList<String>();
        ApiClient failing = client(handler.withErrorListener((operation, failure) -> told.add(failure.getMessage())));
        same(500, thrown(WaitException.class, () -> failing.wait_("null", 1)).status());
        same(500, thrown(WaitException.class, () -> failing.wait_("range", 409)).status());
        same(List.of("the server's method returned null", "/status: is not a final status of this reply [enum]"), told);
    }

    private void transports() {
        var count = new AtomicInteger();
        ApiClient client = client(handler);
        thrown(WaitException.class, () -> client.withOptions(options -> options.withTransport((request, network) ->
                network.apply(request).thenCompose(raw -> count.incrementAndGet() == 1 && raw.status() == 503
                        ? network.apply(request).whenComplete((again, failure) -> count.incrementAndGet())
                        : CompletableFuture.completedFuture(raw)))).wait_("range", 503));
        same(2, count.get());
        RawResponse fake = RawResponse.of(200, Map.of("Content-Type", List.of("application/json")), new byte[] {'7'});
        same(7L, client.withOptions(options -> options.withTransport((request, network) -> CompletableFuture.completedFuture(fake))).handler_());
        ClientTransport telling = (request, network) -> {
            throw new IllegalStateException(request.headers().map().toString());
        };
        var secretive = new ApiClient(ClientOptions.STANDARD.withBaseUrl(mount(handler)).withTransport(telling), BOTH.withKey("s3cret"));
        TransportException hidden = thrown(TransportException.class, () -> secretive.wait_("a", 1));
        same("GET /things/{class}/{params} did not complete: java.lang.IllegalStateException", hidden.getMessage());
        same(null, hidden.getCause());
        ApiClient stuck = client.withOptions(options -> options.withTimeout(Duration.ofMillis(1))
                .withTransport((request, network) -> new CompletableFuture<>()));
        same(true, thrown(TransportException.class, stuck::later).isTimeout());
        var asked = new AtomicInteger();
        ApiClient secure = client.withOptions(options -> options.withBaseUrl("https://127.0.0.1:9").withTransport((request, network) -> {
            asked.incrementAndGet();
            return CompletableFuture.completedFuture(RawResponse.of(307, Map.of("Location", List.of("http://127.0.0.1:9/")), new byte[0]));
        }));
        thrown(TransportException.class, secure::later);
        same(1, asked.get());
        HttpClient following = HttpClient.newBuilder().followRedirects(HttpClient.Redirect.NORMAL).build();
        thrown(IllegalArgumentException.class, () -> ClientOptions.STANDARD.withHttpClient(following));
        thrown(IllegalStateException.class, () -> new ApiClient(ClientOptions.STANDARD, BOTH).later());
    }

    /** Its server accepts a connection and then says no more than it is told to. */
    private void leaving() throws IOException {
        try (var silent = new ServerSocket(0, 1, InetAddress.getByName("127.0.0.1"))) {
            silent.setSoTimeout(60_000);
            AsyncApiClient client = new ApiClient("http://127.0.0.1:" + silent.getLocalPort(), BOTH).async();
            CompletableFuture<?> waiting = client.withOptions(options -> options.withTimeout(Duration.ofDays(1))).later();
            try (Socket socket = silent.accept()) {
                socket.setSoTimeout(60_000);
                same((int) 'G', socket.getInputStream().read());
                waiting.cancel(true);
                socket.getInputStream().readAllBytes();
            }
            CompletableFuture<ItemStream<Long>> opening = client.ticks();
            try (Socket socket = silent.accept()) {
                String head = "HTTP/1.1 200 OK\r\nContent-Type: application/jsonl\r\nTransfer-Encoding: chunked\r\n\r\n";
                socket.getOutputStream().write((head + "2\r\n7\n\r\n").getBytes(StandardCharsets.UTF_8));
                ItemStream<Long> ticks = opening.join();
                var items = ticks.iterator();
                same(7L, items.next());
                var hasMore = new CompletableFuture<Boolean>();
                var reader = new java.lang.Thread(() -> hasMore.complete(items.hasNext()));
                reader.setDaemon(true);
                reader.start();
                while (reader.isAlive() && reader.getState() != java.lang.Thread.State.WAITING) {
                    java.lang.Thread.yield();
                }
                ticks.close();
                same(false, hasMore.orTimeout(20, TimeUnit.SECONDS).join());
            }
        }
    }

    private void webhooks() {
        ApiHandler<ApiCredentials> receiver = WebhookServer.handler(this);
        var targets = new ArrayList<String>();
        String url = mount(exchange -> {
            targets.add(exchange.getRequestURI().toString());
            receiver.handle(exchange);
        });
        new WebhookClient(url + "/paid?tenant=a%2Fb", ApiCredentials.NONE).paid(ROUTE);
        same(List.of("/m" + mounts + "/paid?tenant=a%2Fb"), targets);
        same("a", seen);
    }

    public static void main(String[] names) throws IOException, ReflectiveOperationException {
        var odd = new Odd();
        odd.server.start();
        for (String name : names) {
            try {
                Odd.class.getDeclaredMethod(name).invoke(odd);
                System.out.println(name + " passed");
            } catch (ReflectiveOperationException failure) {
                failure.printStackTrace(System.out);
            }
        }
        odd.server.stop(0);
    }
}
