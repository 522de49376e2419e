package runtime;

import java.util.List;

// @helper ChannelRecord
/**
 * A message as a broker's client takes it.
 *
 * @param headers its headers
 * @param value its payload, or null for a tombstone
 * @param key its key, or null
 * @param contentType empty where the contract names none; it is not among the headers
 */
public record ChannelRecord(
        List<ChannelHeader> headers, byte[] value, byte[] key, String contentType) {}
