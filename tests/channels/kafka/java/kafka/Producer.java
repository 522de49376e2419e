package org.apache.kafka.clients.producer;

/** Stands in for the client's own. */
public interface Producer<K, V> {
    void send(ProducerRecord<K, V> record);
}
