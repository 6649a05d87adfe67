package dev.millrace.queue;

/**
 * What one thread needs in order to take items by the shortest way. It keeps these in local
 * variables.
 *
 * @param head gives the items
 * @param backoff belongs to this thread alone
 * @param producers must be signalled after each item
 * @param mostInARow after so many items it must ask the queue itself for one
 */
public record DirectConsumer(
    Head head, Backoff backoff, ProducerWaiters producers, int mostInARow) {}
