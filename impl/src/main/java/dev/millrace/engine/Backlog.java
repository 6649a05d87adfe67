package dev.millrace.engine;

import dev.millrace.queue.WaitingQueue;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import org.jspecify.annotations.Nullable;

/** The pool's queue, as the engine uses it. */
public interface Backlog {
  /** Uses Millrace's own queue. */
  static Backlog of(WaitingQueue<Runnable> queue) {
    return new OwnBacklog(queue);
  }

  /** Uses any other queue, through the calls that the JDK's pool would make. */
  static Backlog of(BlockingQueue<Runnable> queue) {
    return new ForeignBacklog(queue);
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

  /** Takes every task, those that are not yet due included. */
  List<Runnable> drain();

  /** Whether no task is queued. */
  boolean isEmpty();

  /** Whether a task is queued that a worker could take now. */
  boolean hasDueTask();

  /** Counts the queued tasks. */
  int size();
}
