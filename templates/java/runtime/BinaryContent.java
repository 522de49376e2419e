package runtime;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Objects;
import java.util.Optional;

/** A body of bytes, or a file in a form. It cannot change, and is compared by its content. */
public final class BinaryContent {
    final byte[] data;
    private final String filename;
    private final String contentType;

    BinaryContent(byte[] data, String filename, String contentType) {
        this.data = data;
        this.filename = filename;
        this.contentType = contentType;
    }

    /** Returns a copy of the array's bytes, with no filename and no media type. */
    public static BinaryContent of(byte[] data) {
        return new BinaryContent(data.clone(), null, null);
    }

    /** Returns the bytes of a file, under the file's own name. */
    public static BinaryContent read(Path file) throws IOException {
        return new BinaryContent(Files.readAllBytes(file), file.getFileName().toString(), null);
    }

    /** Returns the same bytes under a filename, which only a form sends. */
    public BinaryContent withFilename(String name) {
        return new BinaryContent(data, name, contentType);
    }

    /** Returns the same bytes with a media type, which must be one that is declared for them. */
    public BinaryContent withContentType(String type) {
        return new BinaryContent(data, filename, type);
    }

    /** Returns the name that the sender gave, less any folders. Do not trust it as a path. */
    public Optional<String> filename() {
        return Optional.ofNullable(filename);
    }

    /** Returns the media type that the sender stated. */
    public Optional<String> contentType() {
        return Optional.ofNullable(contentType);
    }

    /** Returns how many bytes there are. */
    public int size() {
        return data.length;
    }

    /** Returns the bytes in a new array. */
    public byte[] toByteArray() {
        return data.clone();
    }

    /** Returns a stream of the bytes, which copies nothing. */
    public InputStream asInputStream() {
        return new ByteArrayInputStream(data);
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof BinaryContent that
                && Arrays.equals(data, that.data)
                && Objects.equals(filename, that.filename)
                && Objects.equals(contentType, that.contentType);
    }

    @Override
    public int hashCode() {
        return Objects.hash(Arrays.hashCode(data), filename, contentType);
    }

    /** Returns the size, and none of the bytes. */
    @Override
    public String toString() {
        return "BinaryContent[" + data.length + " bytes]";
    }
}
