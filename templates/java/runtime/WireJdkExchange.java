package runtime;

import com.sun.net.httpserver.HttpExchange;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URI;
import java.util.List;
import java.util.Map;

/** An exchange of the JDK's own server. */
final class WireJdkExchange implements ServerExchange {
    private static final int MOST_DISCARDED = 16 << 20;

    private final HttpExchange exchange;
    private boolean isAnswerOpen;

    WireJdkExchange(HttpExchange exchange) {
        this.exchange = exchange;
    }

    @Override
    public String method() {
        return exchange.getRequestMethod();
    }

    @Override
    public String target() {
        URI uri = exchange.getRequestURI();
        String query = uri.getRawQuery() == null ? "" : "?" + uri.getRawQuery();
        String target = uri.isAbsolute() ? uri.getRawPath() + query : uri.toString();
        String mount = exchange.getHttpContext().getPath();
        int length = mount.length() - (mount.endsWith("/") ? 1 : 0);
        return target.regionMatches(0, mount, 0, length) ? target.substring(length) : "";
    }

    @Override
    public Map<String, List<String>> headers() {
        return exchange.getRequestHeaders();
    }

    @Override
    public InputStream body() {
        return exchange.getRequestBody();
    }

    @Override
    public OutputStream respond(int status, Map<String, List<String>> headers, long length)
            throws IOException {
        headers.forEach(exchange.getResponseHeaders()::put);
        // This server writes 0 for a length that is not known, and -1 for no body.
        exchange.sendResponseHeaders(status, length < 0 ? 0 : length == 0 ? -1 : length);
        isAnswerOpen = length > 0;
        return isAnswerOpen || length < 0
                ? exchange.getResponseBody()
                : OutputStream.nullOutputStream();
    }

    /** Closing on a client that is still sending would reset the connection and lose the answer. */
    void finish() throws IOException {
        if (isAnswerOpen && body().read() >= 0) {
            var buffer = new byte[8192];
            for (int count = 0, total = 0; count >= 0 && total < MOST_DISCARDED; total += count) {
                count = body().read(buffer);
            }
        }
        exchange.close();
    }
}
