package runtime;

import java.net.URI;
import java.net.URISyntaxException;
import java.net.http.HttpClient;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;

/** How a client makes its calls. It cannot change: each method returns a copy. */
public final class ClientOptions {
    /** The API's own URL, 30 seconds for a call, and 64 MiB for a response. */
    public static final ClientOptions STANDARD = new ClientOptions(new Values());

    final Values values;

    /** They are changed only before the options that hold them are made. */
    static final class Values {
        String baseUrl = "";
        Duration timeout = Duration.ofSeconds(30);
        int maxResponseBytes = 64 << 20;
        final Map<String, String> headers = new LinkedHashMap<>();
        HttpClient httpClient;
        ClientTransport transport = (request, network) -> network.apply(request);
    }

    private ClientOptions(Values values) {
        this.values = values;
    }

    private ClientOptions with(Consumer<Values> change) {
        var copy = new Values();
        copy.baseUrl = values.baseUrl;
        copy.timeout = values.timeout;
        copy.maxResponseBytes = values.maxResponseBytes;
        copy.headers.putAll(values.headers);
        copy.httpClient = values.httpClient;
        copy.transport = values.transport;
        change.accept(copy);
        return new ClientOptions(copy);
    }

    private static void require(boolean holds, String otherwise) {
        if (!holds) {
            throw new IllegalArgumentException(otherwise);
        }
    }

    /** Sets the URL that paths are added to. For a webhook it is the whole URL. */
    public ClientOptions withBaseUrl(String url) {
        require(webUri(url) != null, "the base URL must be a whole http or https URL");
        require(url.indexOf('#') < 0, "the base URL must have no fragment");
        return with(copy -> copy.baseUrl = url);
    }

    /** The URL if it is one that a request can go to, or else null. */
    static URI webUri(String url) {
        try {
            var uri = new URI(url);
            boolean isWeb = "http".equalsIgnoreCase(uri.getScheme())
                    || "https".equalsIgnoreCase(uri.getScheme());
            return isWeb && uri.getHost() != null ? uri : null;
        } catch (URISyntaxException malformed) { // Its message quotes the URL.
            return null;
        }
    }

    /** Sets the time for a whole call, with its redirects. For a stream it ends at the headers. */
    public ClientOptions withTimeout(Duration timeout) {
        require(!timeout.isNegative() && !timeout.isZero(), "the timeout must be positive");
        return with(copy -> copy.timeout = timeout);
    }

    /** Sets the limit on a response's body, or on one item of a stream. */
    public ClientOptions withMaxResponseBytes(int size) {
        require(size >= 0, "the limit must not be negative");
        return with(copy -> copy.maxResponseBytes = size);
    }

    /** Sets a header for each request that has none of that name, such as {@code Accept}. */
    public ClientOptions withHeader(String name, String value) {
        require(name.matches("[\\w!#$%&'*+.^`|~-]+"), "a header's name must be a token");
        require(WireText.isHeaderText(value), "a header must be printable ASCII");
        return with(copy -> copy.headers.put(name.toLowerCase(Locale.ROOT), value));
    }

    /** Sets the JDK's client, for a proxy or for TLS. It must not follow redirects itself. */
    public ClientOptions withHttpClient(HttpClient client) {
        require(client.followRedirects() == HttpClient.Redirect.NEVER,
                "an HttpClient that follows redirects could take credentials to another origin");
        return with(copy -> copy.httpClient = client);
    }

    /** Sets what each request goes through. */
    public ClientOptions withTransport(ClientTransport transport) {
        Objects.requireNonNull(transport, "transport");
        return with(copy -> copy.transport = transport);
    }
}
