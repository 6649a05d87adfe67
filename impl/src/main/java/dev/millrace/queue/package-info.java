/**
 * The queue, in three layers. {@link dev.millrace.queue.SegmentList} orders items, {@link
 * dev.millrace.queue.FifoStore} adds the bound and removal, and {@link
 * dev.millrace.queue.WaitingQueue} adds waiting and waking. {@code docs/architecture.md} gives the
 * argument for each.
 */
@NullMarked
package dev.millrace.queue;

import org.jspecify.annotations.NullMarked;
