/**
 * The queue, in three layers. {@link dev.millrace.queue.SegmentList} orders items, {@link
 * dev.millrace.queue.FifoStore} adds the bound and removal, and {@link
 * dev.millrace.queue.WaitingQueue} adds waiting and waking. {@link
 * dev.millrace.queue.ConsumerWaiters} and {@link dev.millrace.queue.ProducerWaiters} say why no
 * wake-up is lost.
 */
@NullMarked
package dev.millrace.queue;

import org.jspecify.annotations.NullMarked;
