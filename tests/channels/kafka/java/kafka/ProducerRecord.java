package org.apache.kafka.clients.producer;

import java.util.ArrayList;
import org.apache.kafka.common.header.Header;

/** Stands in for the client's own. */
public record ProducerRecord<K, V>(String topic, K key, V value, Headers headers) {
    public ProducerRecord(String topic, K key, V value) {
        this(topic, key, value, new Headers(new ArrayList<>()));
    }

    public record Headers(ArrayList<Header> all) {
        public void add(String key, byte[] value) {
            all.add(new Header(key, value));
        }
    }
}
