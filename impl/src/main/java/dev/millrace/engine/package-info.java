/**
 * {@link dev.millrace.engine.Engine} joins the parts of a pool, and resizes it and shuts it down.
 *
 * <p>Shared cache lines limit how a pool scales. In a busy plain pool, a task writes three that
 * other tasks write too: the tail's hint, its cell and the head's hint. The flags and the lists of
 * sleepers are only read, so each core keeps a copy. The hints, the flags, each worker's counter
 * and the load are padded. The other kinds of pool write these lines, as counted from the code:
 *
 * <ul>
 *   <li>Timing, alarms, labels, decorators, bounds in time and a slack add none. Times go to the
 *       worker's own clock, and a tick or a forecast is written about once a millisecond.
 *   <li>Counting the load adds an atomic write to the tail's line and to the head's. While the pool
 *       may still start a thread, each submit also reads the head's.
 *   <li>Work stealing writes the same three, of one stripe.
 *   <li>Weights write five: those three, the submitters' lock and the weight.
 *   <li>Priorities write about six: the lock, the store, the ring's ends, the task's level and its
 *       neighbours. A priority that is not the highest also writes its path in the tree.
 *   <li>Keys write about six: the lock, the store's counts and lists, the lane and the task's
 *       neighbours.
 *   <li>A scheduler writes about three: its lock, the queue's fields and a cell of the ring. A
 *       timer out of order writes its path in the heap.
 * </ul>
 *
 * <p>A caller that waits in {@code get} also writes the line of its {@code WaiterGroup}, and a
 * failure or a refusal adds to a {@code LongAdder}. A worker that sleeps writes the stack of
 * sleepers, and costs two system calls. Sleepers wake each other, so putting many of them to work
 * takes several wake-ups in a row.
 */
@NullMarked
package dev.millrace.engine;

import org.jspecify.annotations.NullMarked;
