package runtime;

// @helper DecodeOptions
/**
 * How a document is decoded.
 *
 * @param defaults whether absent members get the schema's defaults
 * @param maxBytes the limit on the document's size
 * @param maxErrors how many errors a refusal gathers, causes counted
 */
public record DecodeOptions(boolean defaults, int maxBytes, int maxErrors) {
    /** No defaults, 64 MiB at most, and up to 100 errors. */
    public static final DecodeOptions STANDARD = new DecodeOptions(false, 64 << 20, 100);

    /** Returns these options, but that absent members get the schema's defaults. */
    public DecodeOptions withDefaults() {
        return new DecodeOptions(true, maxBytes, maxErrors);
    }

    /** Returns these options with another limit on the size. */
    public DecodeOptions withMaxBytes(int size) {
        return new DecodeOptions(defaults, size, maxErrors);
    }

    /** Returns these options with another limit on the errors that a refusal gathers. */
    public DecodeOptions withMaxErrors(int count) {
        return new DecodeOptions(defaults, maxBytes, count);
    }
}
