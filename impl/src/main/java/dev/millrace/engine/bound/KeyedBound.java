package dev.millrace.engine.bound;

import static java.util.Objects.requireNonNull;

import dev.millrace.queue.Key;
import dev.millrace.queue.KeyedQueue;
import dev.millrace.queue.KeyedStore;
import dev.millrace.queue.ProducerWaiters;
import dev.millrace.task.Job;
import dev.millrace.task.Labels;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The bound of a pool with keys. Its store does the counting, since only that knows which tasks may
 * run. A task that waits for its key is no load, so it starts no thread and wakes none.
 */
public final class KeyedBound extends CountingBound {
  private final KeyedStore<Runnable> store;
  private final int mostRunning;
  private final int mostWaiting;

  public KeyedBound(
      KeyedQueue<Runnable> queue, int mostRunning, int mostWaiting, boolean growsFirst) {
    super(queue, growsFirst);
    this.store = queue.store();
    this.mostRunning = mostRunning;
    this.mostWaiting = mostWaiting;
  }

  @Override
  Answer store(Runnable entry) {
    noteSubmitter();
    return switch (store.place(entry, removersOf(entry))) {
      case STORED -> Answer.ACCEPTED;
      case FULL -> Answer.FULL;
      case NO_WORKER ->
          Answer.refused(() -> "no thread is free, and " + option() + " lets no task wait");
      case KEY_FULL -> keyIsFull(requireNonNull(((Job) entry).key()));
    };
  }

  private Answer keyIsFull(Key key) {
    return Answer.refused(
        Answer.Cause.KEY,
        () -> "the key " + Labels.ofKey(key) + " has as many tasks as " + option() + " allows");
  }

  private String option() {
    return "perKey(" + mostRunning + ", " + mostWaiting + ")";
  }

  /** No drop makes room for a task that may not wait. */
  @Override
  public boolean wouldPassLimitsWithout(int jobsAhead, Runnable entry) {
    return (mostWaiting > 0 || ((Job) entry).key() == null)
        && super.wouldPassLimitsWithout(jobsAhead, entry);
  }

  @Override
  long load() {
    return store.load();
  }

  @Override
  boolean hasWorkerFor(Job job) {
    return store.startsAtOnce(job, lastingThreads());
  }

  @Override
  public boolean tryCountFirstTask(Job job) {
    return store.tryBegin(job);
  }

  @Override
  void beginsFirstTask(Job job) {
    store.runsOnCaller(job);
  }

  @Override
  void setFinishing(Job job, boolean finishing) {
    store.setFinishing(job, finishing);
  }

  /** An end makes at most one task runnable. If the worker then takes one, it need wake nobody. */
  @Override
  @Nullable Runnable ended(Job job, boolean wasFinishing, boolean polls) {
    Runnable next = store.end(job, wasFinishing, polls);
    if (!polls) {
      signal();
    }
    return next;
  }

  @Override
  public void threadsChanged(ThreadLimits limits, int slots) {
    super.threadsChanged(limits, slots);
    store.setWorkers(threads());
  }

  /** A key that has tasks waiting gives up one of its own, so that its flood costs no other key. */
  @Override
  public @Nullable Runnable removeOldestFor(
      Runnable entry, Answer refusal, Predicate<Runnable> filter) {
    return refusal.cause() == Answer.Cause.KEY || store.waitsBehindOwnKey(entry)
        ? store.removeOldestOfKey(entry, filter)
        : super.removeOldestFor(entry, refusal, filter);
  }

  /** One key's flood is no overload of the pool, and no reason for more threads. */
  @Override
  public void refused(Runnable entry, Answer refusal) {
    if (refusal.cause() != Answer.Cause.KEY && !store.waitsBehindOwnKey(entry)) {
      super.refused(entry, refusal);
    }
  }

  @Override
  public boolean waitsForCaller(Runnable entry) {
    return mostRunning == 1 && store.keyRunsOnCaller(entry);
  }

  @Override
  public int threadsBehindRefusal(ThreadLimits limits) {
    return (int) Math.min(load(), threadsBeforeQueueing(limits));
  }

  @Override
  public boolean isOverfull() {
    return store.isOverfull();
  }

  /** Whether a task finds room depends on its key, so no one event is a reason to wake. */
  @Override
  public @Nullable ProducerWaiters submitters() {
    return null;
  }
}
