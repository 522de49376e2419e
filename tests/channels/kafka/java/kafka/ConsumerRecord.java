package org.apache.kafka.clients.consumer;

import org.apache.kafka.common.header.Header;

/** Stands in for the client's own. */
public record ConsumerRecord<K, V>(K key, V value, Iterable<Header> headers) {}
