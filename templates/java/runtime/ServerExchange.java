package runtime;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;

/** One request and its response. Implement it to run an {@link ApiHandler} in any framework. */
public interface ServerExchange {
    /** Returns the request's method. */
    String method();

    /** Returns the path and the query as they came, undecoded, from where the API is mounted. */
    String target();

    /** Returns the lines of each header. The names may have any case. */
    Map<String, List<String>> headers();

    /** Returns the request's body. */
    InputStream body() throws IOException;

    /**
     * Starts the response, and returns where its body goes. The handler flushes that, and leaves it
     * open.
     *
     * @param length the size of the body, or -1 for a stream
     */
    OutputStream respond(int status, Map<String, List<String>> headers, long length)
            throws IOException;
}
