package runtime;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Base64;

// @helper Bytes
/** Bytes that JSON holds as base64. They cannot change, and are compared by their content. */
public final class Bytes {
    private final byte[] data;

    Bytes(byte[] data) {
        this.data = data;
    }

    /** Returns a copy of the array's bytes. */
    public static Bytes of(byte[] data) {
        return new Bytes(data.clone());
    }

    /**
     * Returns the bytes that are written as this very text.
     *
     * @throws IllegalArgumentException if that is not base64 in its one padded form
     */
    public static Bytes parse(String base64) {
        Bytes bytes;
        try {
            bytes = new Bytes(Base64.getDecoder().decode(base64));
        } catch (IllegalArgumentException malformed) { // Its message quotes the text.
            throw new IllegalArgumentException("not base64");
        }
        if (!bytes.toString().equals(base64)) {
            throw new IllegalArgumentException("the base64 lacks padding, or has bits left over");
        }
        return bytes;
    }

    /** As {@link #parse}, under the name that web frameworks look for to read a parameter. */
    public static Bytes valueOf(String text) {
        return parse(text);
    }

    /** Returns how many bytes there are. */
    public int size() {
        return data.length;
    }

    /** Returns the bytes in a new array. */
    public byte[] toByteArray() {
        return data.clone();
    }

    /** Returns a read-only view of the bytes, which copies nothing. */
    public ByteBuffer asByteBuffer() {
        return ByteBuffer.wrap(data).asReadOnlyBuffer();
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Bytes that && Arrays.equals(data, that.data);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(data);
    }

    /** Returns the base64 that is written. */
    @Override
    public String toString() {
        return Base64.getEncoder().encodeToString(data);
    }
}
