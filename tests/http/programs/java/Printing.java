import com.acme.contracts.samewise.JsonCodec;
import com.acme.contracts.samewise.JsonWriter;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Reads the programs' data, and prints their lines. */
final class Printing {
    static Path data;

    private Printing() {}

    static <T> T read(JsonCodec<T> codec, String file) {
        try {
            return codec.decode(Files.readAllBytes(data.resolve(file)));
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    static String member(String key, Object json) {
        return quoted(key) + ":" + json;
    }

    static String quoted(String text) {
        return JsonWriter.quoted(text);
    }

    static String object(String... members) {
        return "{" + String.join(",", members) + "}";
    }

    static String array(List<String> items) {
        return "[" + String.join(",", items) + "]";
    }

    static synchronized void print(String json) {
        System.out.writeBytes((json + "\n").getBytes(StandardCharsets.UTF_8));
        System.out.flush();
    }
}
