package runtime;

import java.util.Iterator;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;

/**
 * The items of a streamed response, which are held one at a time and can be iterated once.
 *
 * <p>A client's stream blocks until the next item comes. Close it if you stop before its end. A
 * server closes the stream of a reply when it ends, and when the client has gone away.
 *
 * @param <T> the type of an item
 */
public final class ItemStream<T> implements Iterable<T>, AutoCloseable {
    private final Iterator<? extends T> items;
    private final Runnable onClose;
    private final AtomicBoolean isTaken = new AtomicBoolean();
    private final AtomicBoolean isClosed = new AtomicBoolean();

    private ItemStream(Iterator<? extends T> items, Runnable onClose) {
        this.items = Objects.requireNonNull(items, "items");
        this.onClose = Objects.requireNonNull(onClose, "onClose");
    }

    /** Returns a stream of these items. */
    public static <T> ItemStream<T> of(Iterable<? extends T> items) {
        return new ItemStream<>(items.iterator(), () -> {});
    }

    /** Returns a stream that takes its items from a lazy one, and closes that when it is closed. */
    public static <T> ItemStream<T> of(Stream<? extends T> items) {
        return new ItemStream<>(items.iterator(), items::close);
    }

    /** Returns a stream that runs {@code onClose} once, when it is closed. */
    public static <T> ItemStream<T> of(Iterator<? extends T> items, Runnable onClose) {
        return new ItemStream<>(items, onClose);
    }

    /**
     * Returns the items.
     *
     * @throws IllegalStateException if they have been asked for before
     */
    @Override
    public Iterator<T> iterator() {
        if (isTaken.getAndSet(true)) {
            throw new IllegalStateException("a stream can be iterated only once");
        }
        return new Iterator<>() {
            @Override
            public boolean hasNext() {
                return !isClosed.get() && items.hasNext();
            }

            @Override
            public T next() {
                return items.next();
            }
        };
    }

    /** Returns the items as a stream, whose {@code close} closes this one. */
    public Stream<T> stream() {
        return StreamSupport.stream(spliterator(), false).onClose(this::close);
    }

    @Override
    public void close() {
        if (!isClosed.getAndSet(true)) {
            onClose.run();
        }
    }
}
