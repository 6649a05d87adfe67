package dev.millrace.engine;

import dev.millrace.queue.ProducerWaiters;
import dev.millrace.queue.WaitingQueue;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The pool's queue, as the engine uses it. */
public interface WorkQueue {
  /** How far a removal looks. */
  enum Scope {
    /** Up to the first task that does not match. */
    HEAD,
    WHOLE_QUEUE
  }

  /** Uses Millrace's own queue. */
  static WorkQueue of(WaitingQueue<Runnable> queue) {
    return new OwnWorkQueue(queue);
  }

  /** Uses any other queue, through the calls that the JDK's pool would make. */
  static WorkQueue of(BlockingQueue<Runnable> queue) {
    return new ForeignWorkQueue(queue);
  }

  /** Queues a task if the queue will have it. */
  boolean offer(Runnable task);

  /** Returns a task if one is known to be there without waiting. Null does not mean empty. */
  @Nullable Runnable pollIfCheap();

  /** Waits up to {@code nanos} for a task. */
  @Nullable Runnable poll(long nanos) throws InterruptedException;

  /** Waits for a task. */
  Runnable take() throws InterruptedException;

  /** Takes back one entry of this very object, never one that merely equals it. */
  boolean withdraw(Runnable task);

  /**
   * Takes out the tasks that match, and says whether there were any. A foreign queue is left alone.
   */
  default boolean removeIf(Scope scope, Predicate<Runnable> filter, Consumer<Runnable> afterEach) {
    return false;
  }

  /** Takes every task, those that are not yet due included. */
  List<Runnable> drain();

  /** Whether no task is queued. */
  boolean isEmpty();

  /** Whether the queued tasks need more than so many workers, where the limits allow more. */
  default boolean needsMoreThan(int workers) {
    return !isEmpty();
  }

  /** Whether no task may go straight to a new thread. */
  default boolean queuesEveryTask() {
    return false;
  }

  /** Is called by a worker before its first task. */
  default void workerStarted() {}

  /** Is called by a worker after its last. */
  default void workerEnded() {}

  /** Counts the queued tasks. */
  int size();

  /** Counts the tasks that have ever been queued. */
  long accepted();

  /** Returns some entries, among which is the one that has waited longest. */
  List<Runnable> heads();

  /** Returns the most tasks that may wait. */
  int capacity();

  /** Returns that at the start of a resize, or throws if it cannot become {@code wanted}. */
  default int capacityBeforeChangeTo(int wanted) {
    return capacity();
  }

  /** Returns the error for a capacity that cannot change as asked. */
  static IllegalArgumentException unchangeable(int capacity, int wanted, String reason) {
    return new IllegalArgumentException(
        "queueCapacity cannot change from " + capacity + " to " + wanted + ": " + reason);
  }

  /** Changes the capacity. A foreign queue is never asked to. */
  void setCapacity(int capacity);

  /** Whether a shrink has left it with more tasks than it may hold. */
  boolean isOverfull();

  /** Returns where submitters can sleep until there is room, or null if nothing tells of room. */
  @Nullable ProducerWaiters submitters();

  /** Has them all look again. Call it after a change of phase, limits or slots, which they read. */
  default void wakeSubmitters() {
    ProducerWaiters submitters = submitters();
    if (submitters != null) {
      submitters.wakeAll();
    }
  }

  /** Returns the threads that the tasks in the queue are entitled to. */
  default int threadsNeeded(ThreadLimits limits) {
    return Math.max(limits.core(), 1);
  }

  /** Is called by a worker that has finished with a task. */
  default void taskEnded(Runnable entry) {}

  /** Is told of an accepted task that a user has taken out of the queue. */
  default void taskLeft() {}

  /** Is told the pool's limits, at first and as they change. */
  default void limitsChanged(ThreadLimits limits) {}
}
