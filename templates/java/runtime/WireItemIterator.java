package runtime;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Iterator;
import java.util.NoSuchElementException;

/** Reads the items of a response as they are asked for. */
final class WireItemIterator implements Iterator<Object> {
    private final WireExchange exchange;
    private final RawResponse response;
    private final InputStream source;
    private final WireItems parser;
    private final byte[] buffer = new byte[8192];
    private Object waiting;
    /** Another thread may close the stream while this one is blocked. */
    private volatile boolean isClosed;

    WireItemIterator(
            WireExchange exchange, RawResponse response, WireBodies.Choice choice, int limit) {
        this.exchange = exchange;
        this.response = response;
        source = response.unread == null ? new ByteArrayInputStream(response.data) : response.unread;
        parser = new WireItems(choice, limit, false);
    }

    ItemStream<Object> asStream() {
        return ItemStream.of(this, this::close);
    }

    private void close() {
        isClosed = true;
        WireDownload.discard(response);
    }

    @Override
    public boolean hasNext() {
        try {
            while (waiting == null && !isClosed) {
                waiting = WireFaults.beneath("/body", parser::next);
                if (parser.isFinished()) {
                    close();
                } else if (waiting == null) {
                    fill();
                }
            }
        } catch (ValidationException refusal) {
            close();
            throw exchange.unexpected(response, refusal);
        } catch (IOException failure) {
            if (!isClosed) {
                close();
                throw exchange.fail(failure);
            }
        }
        return waiting != null;
    }

    private void fill() throws IOException {
        int count = source.read(buffer);
        if (count < 0) {
            parser.end();
        } else {
            parser.push(buffer, count);
        }
    }

    @Override
    public Object next() {
        if (!hasNext()) {
            throw new NoSuchElementException();
        }
        Object item = waiting;
        waiting = null;
        return item;
    }
}
