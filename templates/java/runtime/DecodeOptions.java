package runtime;

/**
 * How a document is decoded.
 *
 * @param defaults whether absent members get the schema's defaults
 * @param maxBytes the limit on the document's size
 */
public record DecodeOptions(boolean defaults, int maxBytes) {
    /** No defaults, and 64 MiB at most. */
    public static final DecodeOptions STANDARD = new DecodeOptions(false, 64 << 20);

    /** Returns these options, but that absent members get the schema's defaults. */
    public DecodeOptions withDefaults() {
        return new DecodeOptions(true, maxBytes);
    }

    /** Returns these options with another limit on the size. */
    public DecodeOptions withMaxBytes(int size) {
        return new DecodeOptions(defaults, size);
    }
}
