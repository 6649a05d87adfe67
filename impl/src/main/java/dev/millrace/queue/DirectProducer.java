package dev.millrace.queue;

/**
 * What threads need in order to add items by the shortest way.
 *
 * @param tail takes the items
 * @param consumers must be signalled after each item
 */
public record DirectProducer(Tail tail, ConsumerWaiters<?> consumers) {}
