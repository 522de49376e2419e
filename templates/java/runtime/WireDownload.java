package runtime;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.http.HttpResponse;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Flow;
import runtime.WireTables.Route;

/** Gathers the body of a response, and stops as soon as it is past the limit. */
final class WireDownload implements HttpResponse.BodySubscriber<RawResponse> {
    private final int status;
    private final WireHeaders headers;
    private final int limit;
    private final ByteArrayOutputStream gathered = new ByteArrayOutputStream();
    private final CompletableFuture<RawResponse> result = new CompletableFuture<>();
    private Flow.Subscription subscription;

    private WireDownload(int status, WireHeaders headers, int limit) {
        this.status = status;
        this.headers = headers;
        this.limit = limit;
    }

    /** The stream of a success is left unread. */
    static HttpResponse.BodySubscriber<RawResponse> of(
            Route route, HttpResponse.ResponseInfo info, int limit) {
        int status = info.statusCode();
        var headers = new WireHeaders(info.headers().map());
        String type = headers.first("content-type");
        WireBodies.Choice choice = type != null && isSuccess(route, status)
                ? WireBodies.match(WireResponses.payloads(route, status), type)
                : null;
        if (choice == null || !choice.isStream()) {
            return new WireDownload(status, headers, limit);
        }
        return HttpResponse.BodySubscribers.mapping(HttpResponse.BodySubscribers.ofInputStream(),
                unread -> new RawResponse(status, headers, new byte[0], unread));
    }

    static boolean isSuccess(Route route, int status) {
        int index = route.responseFor(status);
        return status < 400 && index >= 0 && route.responses.get(index).isSuccess;
    }

    /** Closes the connection of a stream that has not been read to its end. */
    static void discard(RawResponse raw) {
        try {
            if (raw.unread != null) {
                raw.unread.close();
            }
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    @Override
    public CompletionStage<RawResponse> getBody() {
        return result;
    }

    @Override
    public void onSubscribe(Flow.Subscription given) {
        subscription = given;
        given.request(Long.MAX_VALUE);
    }

    @Override
    public void onNext(List<ByteBuffer> buffers) {
        for (ByteBuffer buffer : buffers) {
            if (buffer.remaining() > limit - gathered.size()) {
                onError(new IOException("the response is larger than " + limit + " bytes"));
                subscription.cancel();
                return;
            }
            var bytes = new byte[buffer.remaining()];
            buffer.get(bytes);
            gathered.writeBytes(bytes);
        }
    }

    @Override
    public void onError(Throwable failure) {
        result.completeExceptionally(failure);
    }

    @Override
    public void onComplete() {
        result.complete(new RawResponse(status, headers, gathered.toByteArray(), null));
    }
}
