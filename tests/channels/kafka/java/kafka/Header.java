package org.apache.kafka.common.header;

/** Stands in for the client's own. */
public record Header(String key, byte[] value) {}
