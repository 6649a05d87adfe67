package dev.millrace.task;

import org.jspecify.annotations.Nullable;

/** What a pool queues in place of a task that it has decorated, counts, ranks or times. */
public final class QueuedTask implements Runnable {
  private final Runnable submitted;
  private final Runnable decorated;
  private final int priority;
  private final long submittedAt;

  // These are written by the worker alone. Another thread that reads the first never finds itself.
  private @Nullable Thread runner;
  private boolean uncounted;
  private boolean everUncounted;

  /** Makes an envelope, which is good for one run. */
  public QueuedTask(Runnable submitted, Runnable decorated, int priority, long submittedAt) {
    this.submittedAt = submittedAt;
    this.priority = priority;
    this.submitted = submitted;
    this.decorated = decorated;
  }

  /** Returns the task that a queue's entry stands for. */
  public static Runnable submitted(Runnable entry) {
    return entry instanceof QueuedTask queued ? queued.submitted : entry;
  }

  /** Returns the priority of an entry that is an envelope. */
  public static int priority(Runnable entry) {
    return ((QueuedTask) entry).priority;
  }

  /** Returns what runs for it. */
  public static Runnable decorated(Runnable entry) {
    return entry instanceof QueuedTask queued ? queued.decorated : entry;
  }

  /** Returns the reading of {@link System#nanoTime} at its submission, in a pool that is timed. */
  public long submittedAt() {
    return submittedAt;
  }

  @Override
  public void run() {
    runner = Thread.currentThread();
    decorated.run();
  }

  public boolean isRunningHere() {
    return runner == Thread.currentThread();
  }

  public boolean hasFinishedEarly() {
    return everUncounted;
  }

  /** Returns true to the worker if the task was not counted, as it now is. */
  public boolean tryRecount() {
    boolean was = uncounted;
    uncounted = false;
    return was;
  }

  /** Returns true to the worker if the task was counted, as it now is not. */
  public boolean tryUncount() {
    boolean first = !uncounted;
    uncounted = true;
    everUncounted = true;
    return first;
  }
}
