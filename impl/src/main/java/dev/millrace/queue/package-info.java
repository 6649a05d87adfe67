/**
 * The queue, in three layers. {@link dev.millrace.queue.Chain} orders items, {@link
 * dev.millrace.queue.BoundedQueue} adds the bound and removal, and {@link
 * dev.millrace.queue.WaitingQueue} adds waiting and waking. {@code docs/architecture.md} gives the
 * argument for each.
 */
@NullMarked
package dev.millrace.queue;

import org.jspecify.annotations.NullMarked;
