package dev.millrace.task;

import org.jspecify.annotations.Nullable;

/**
 * The wrapper that a pool queues in place of a task that it decorates, labels, prioritizes or
 * times, or counts as part of its load.
 */
public sealed class QueuedTask implements Runnable {
  private final Runnable submitted;
  private final Runnable decorated;
  private final int priority;
  private final long submittedAt;

  /** Set before it is queued. Otherwise the worker only reads this object, which is cheaper. */
  private boolean recordsRunner;

  // Only the worker writes these. Another thread may read a stale runner, but never finds itself
  // there.
  private @Nullable Thread runner;
  private boolean uncounted;
  private boolean everUncounted;

  /** Makes a wrapper, which may be run once. */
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

  /** Returns the priority of an entry, which must be a {@code QueuedTask}. */
  public static int priority(Runnable entry) {
    return ((QueuedTask) entry).priority;
  }

  /** Returns the task with its decorators, given a queue's entry. */
  public static Runnable decorated(Runnable entry) {
    return entry instanceof QueuedTask queued ? queued.decorated : entry;
  }

  /** Returns the reading of {@link System#nanoTime} at its submission, in a pool that is timed. */
  public long submittedAt() {
    return submittedAt;
  }

  /** Returns its label, which {@link Labels} explains. */
  public Object label() {
    return Labels.of(submitted);
  }

  /** Makes {@link #isRunningHere} work. */
  void recordRunner() {
    recordsRunner = true;
  }

  @Override
  public void run() {
    if (recordsRunner) {
      runner = Thread.currentThread();
    }
    decorated.run();
  }

  public boolean isRunningHere() {
    return runner == Thread.currentThread();
  }

  /** Whether it has ever been taken off the load, even if it was counted again. */
  public boolean wasEverUncounted() {
    return everUncounted;
  }

  /**
   * Marks the task as part of the load again. Returns false if it already was. Only its worker
   * calls this.
   */
  public boolean tryRecount() {
    boolean was = uncounted;
    uncounted = false;
    return was;
  }

  /**
   * Marks the task as no longer part of the load. Returns false if it already was not. Only its
   * worker calls this.
   */
  public boolean tryUncount() {
    boolean first = !uncounted;
    uncounted = true;
    everUncounted = true;
    return first;
  }

  /** A subclass, so that only a pool with labels or a listener for failures pays for the field. */
  static final class Labelled extends QueuedTask {
    private final Object label;

    Labelled(Runnable submitted, Runnable decorated, int priority, long submittedAt, Object label) {
      super(submitted, decorated, priority, submittedAt);
      this.label = label;
    }

    @Override
    public Object label() {
      return label;
    }
  }
}
