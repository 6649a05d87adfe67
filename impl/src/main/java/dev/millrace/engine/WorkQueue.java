package dev.millrace.engine;

import dev.millrace.queue.DirectConsumer;
import dev.millrace.queue.DirectProducer;
import dev.millrace.queue.ProducerWaiters;
import dev.millrace.queue.WaitingQueue;
import dev.millrace.timer.TimerQueue;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Stores the tasks that wait. It makes every kind of queue look the same to the engine. An {@link
 * AdmissionPolicy} decides what goes in, and a {@link TaskCounter} knows how full the pool is.
 */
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

  /** Uses a scheduler's timers. */
  static WorkQueue of(TimerQueue timers) {
    return new TimerWorkQueue(timers);
  }

  /** Queues a task, unless the queue refuses it. */
  boolean offer(Runnable task);

  /** Returns a task if this queue can give one without waiting. Null does not mean empty. */
  @Nullable Runnable pollIfCheap();

  /** Waits up to {@code nanos} for a task. It reports an interrupt as {@link #take} does. */
  @Nullable Runnable poll(long nanos) throws InterruptedException;

  /** Waits for a task. On an interrupt it throws, or returns null and stays interrupted. */
  @Nullable Runnable take() throws InterruptedException;

  /** Removes one entry of this very object, and never one that merely equals it. */
  boolean withdraw(Runnable task);

  /** Removes the tasks that match, and says whether there were any. A user's queue removes none. */
  default boolean removeIf(Scope scope, Predicate<Runnable> filter, Consumer<Runnable> afterEach) {
    return false;
  }

  /** Removes and returns every task, including those that are not yet due. */
  List<Runnable> drain();

  /** Whether no task is queued. */
  boolean isEmpty();

  /** Whether the queued tasks need more than so many workers, if the limits allow more. */
  default boolean needsMoreThan(int workers) {
    return !isEmpty();
  }

  /** Returns a way to queue tasks directly, if there is one. */
  default @Nullable DirectProducer directProducer() {
    return null;
  }

  /**
   * Each worker calls this before its first task. Returns a way for that worker to take tasks
   * directly, if there is one.
   */
  default @Nullable DirectConsumer workerStarted() {
    return null;
  }

  /** Each worker calls this after its last task. */
  default void workerEnded() {}

  /** Counts the queued tasks. */
  int size();

  /** Counts the queued tasks that would start before this one, if it were queued now. */
  default int countAhead(Runnable task) {
    return size();
  }

  /** Removes the task that would start last, if this one would go ahead of it. */
  default @Nullable Runnable pollLastBehind(Runnable task) {
    return null;
  }

  /** Counts the tasks that have ever been queued. */
  long accepted();

  /** Returns a few entries, one of which has waited longest. */
  List<Runnable> heads();

  /**
   * Returns the entries that wait for a worker, roughly. It takes no lock, unless the queue is a
   * user's.
   */
  Stream<Runnable> glance();

  /** Does the same for {@link #heads}. */
  default Stream<Runnable> glanceAtHeads() {
    return heads().stream();
  }

  /** Returns the most tasks that the queue holds. */
  int capacity();

  /**
   * Returns the capacity at the start of a resize, or throws if it cannot become {@code wanted}.
   */
  default int capacityBeforeChangeTo(int wanted) {
    return capacity();
  }

  /** Returns the error for a capacity that cannot change as asked. */
  static IllegalArgumentException unchangeable(int capacity, int wanted, String reason) {
    return new IllegalArgumentException(
        "queueCapacity cannot change from " + capacity + " to " + wanted + ": " + reason);
  }

  /** Changes the capacity. The engine never calls this on a user's queue. */
  void setCapacity(int capacity);

  /** Whether a shrink has left the queue with more tasks than its capacity. */
  default boolean isOverfull() {
    return size() > capacity();
  }

  /** Returns where submitters can sleep until there is room, or null if the queue wakes nobody. */
  @Nullable ProducerWaiters submitters();
}
