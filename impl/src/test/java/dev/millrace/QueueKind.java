package dev.millrace;

import dev.millrace.concurrent.Parking;
import dev.millrace.queue.WaitingQueue;
import dev.millrace.support.Ranked;
import java.util.Comparator;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.DelayQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.PriorityBlockingQueue;
import java.util.concurrent.SynchronousQueue;

/** The queues under test, and those that the pools are tested over. */
enum QueueKind {
  ARRAY,
  LINKED,
  SYNCHRONOUS,
  PRIORITY,
  DELAY,
  MILLRACE,
  /** Every item has a segment to itself. */
  MILLRACE_1_CELL,
  /** Segment boundaries fall between and within small capacities. */
  MILLRACE_2_CELLS;

  /** Returns an empty queue, with the given bound if this kind takes one. */
  @SuppressWarnings("unchecked") // Tests put only delayed work in a delay queue.
  <E> BlockingQueue<E> create(int capacity) {
    return switch (this) {
      case ARRAY -> new ArrayBlockingQueue<>(capacity);
      case LINKED -> new LinkedBlockingQueue<>(capacity);
      case SYNCHRONOUS -> new SynchronousQueue<>();
      case PRIORITY -> new PriorityBlockingQueue<E>(1, Comparator.comparingLong(Ranked::of));
      case DELAY -> (BlockingQueue<E>) new DelayQueue<Ranked>();
      case MILLRACE, MILLRACE_1_CELL, MILLRACE_2_CELLS -> createMillrace(capacity);
    };
  }

  /** Returns an empty queue of one of Millrace's kinds. */
  <E> MillraceQueue<E> createMillrace(int capacity) {
    return switch (this) {
      case MILLRACE -> new MillraceQueue<>(capacity);
      case MILLRACE_1_CELL -> new MillraceQueue<>(new WaitingQueue<>(capacity, 1, Parking.SYSTEM));
      case MILLRACE_2_CELLS -> new MillraceQueue<>(new WaitingQueue<>(capacity, 2, Parking.SYSTEM));
      default -> throw new IllegalStateException(this + " is one of the JDK's queues");
    };
  }
}
