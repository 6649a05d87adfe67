package dev.millrace.engine.bound;

import static java.util.Objects.requireNonNull;

import dev.millrace.queue.ProducerWaiters;
import dev.millrace.queue.WorkQueue;
import dev.millrace.task.BoundedJob;
import dev.millrace.task.Deadline;
import dev.millrace.task.Job;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Future;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Counts a pool's places. Every entry goes into the queue through this, and whoever takes one out
 * says so here. This class leaves the counting to the queue, so a task pays nothing for it. A
 * {@link CountingBound} counts the running tasks too, and a {@link QueueLimit} adds a limit of
 * another kind.
 */
public sealed class Bound permits CountingBound {
  private final WorkQueue<Runnable> queue;

  /** Written only while the pool is built. */
  private QueueLimit[] limits = {};

  /** The one of those that bounds the weight, if there is one. */
  private @Nullable WeightLimit weight;

  /** One worker's part in the count. Only that worker uses it. */
  public interface Seat {
    /** Is called as the worker's thread starts. */
    default void bind() {}

    /** Is called as it ends. */
    default void unbind() {}

    /** Is called before the worker runs a job, or drops one that has expired. */
    default void begin(Job job, boolean queued) {}

    /** Is called after that. If {@code polls}, it may return the next entry from the queue. */
    default @Nullable Runnable end(Job job, boolean polls) {
      return null;
    }
  }

  public Bound(WorkQueue<Runnable> queue) {
    this.queue = queue;
  }

  public final WorkQueue<Runnable> queue() {
    return queue;
  }

  /** Adds a limit, before the pool has a task or a thread. */
  public final void add(QueueLimit limit) {
    limits = Arrays.copyOf(limits, limits.length + 1);
    limits[limits.length - 1] = limit;
    if (limit instanceof WeightLimit weighing) {
      weight = weighing;
    }
  }

  public final @Nullable WeightLimit weight() {
    return weight;
  }

  /** Whether it counts more than the queue does. If so, every entry must be a {@link Job}. */
  public boolean needsJobs() {
    return limits.length > 0;
  }

  /** Returns its limits. */
  public final List<QueueLimit> limits() {
    return List.of(limits);
  }

  /** Queues an entry, if every limit and the queue let it in. */
  public final Answer offer(Runnable entry) {
    return weight == null ? askAndStore(entry) : weight.alone(() -> askAndStore(entry));
  }

  /** Runs a drain, whose target may submit. The lock of the weight comes before the queue's own. */
  public final int draining(Supplier<Integer> drain) {
    return weight == null ? drain.get() : weight.alone(drain);
  }

  private Answer askAndStore(Runnable entry) {
    for (int asked = 0; asked < limits.length; asked++) {
      Answer answer = limits[asked].tryEnter((Job) entry);
      if (!answer.isAccepted()) {
        leave(asked, entry);
        return answer;
      }
    }
    Answer answer = Answer.FULL;
    try {
      answer = store(entry);
      return answer;
    } finally {
      if (!answer.isAccepted()) {
        leftQueue(entry);
      }
    }
  }

  Answer store(Runnable entry) {
    Consumer<BooleanSupplier> removers = removersOf(entry);
    boolean stored = removers == null ? queue.offer(entry) : queue.offer(entry, removers);
    return stored ? Answer.ACCEPTED : Answer.FULL;
  }

  /** A job with a deadline may have to be taken from the middle of the queue. */
  static @Nullable Consumer<BooleanSupplier> removersOf(Runnable entry) {
    return entry instanceof BoundedJob job && job.deadline() != null
        ? remover -> requireNonNull(job.deadline()).setPlace(new Deadline.Place(job, remover))
        : null;
  }

  /** Says that a job with a deadline has been accepted. It may have left the queue already. */
  public final void acceptedWithDeadline(Job job) {
    for (QueueLimit limit : limits) {
      limit.acceptedWithDeadline(job);
    }
  }

  /** Says that an entry no longer waits. A worker has it, or its submitter has taken it back. */
  public final void leftQueue(Runnable entry) {
    leave(limits.length, entry);
  }

  /** Says that an accepted entry has been taken out of the queue, and out of the pool. */
  public void removed(Runnable entry) {
    leftQueue(entry);
  }

  /** Says that its submitter has taken an entry back, which the pool then refuses. */
  public void withdrawn(Runnable entry) {
    leftQueue(entry);
  }

  /** Takes the oldest entry whose drop could help one that was refused, if it matches. */
  public @Nullable Runnable removeOldestFor(
      Runnable entry, Answer refusal, Predicate<Runnable> filter) {
    return queue.removeFirst(filter, 1);
  }

  /** Whether room for an entry's key can come only from the end of the calling thread's task. */
  public boolean waitsForCaller(Runnable entry) {
    return false;
  }

  /** Says that the pool has refused a task. */
  public void refused(Runnable entry, Answer refusal) {
    for (QueueLimit limit : limits) {
      limit.refused((Job) entry);
    }
  }

  /** Whether dropping one queued task, ahead of this one or behind it, could let this one in. */
  public final boolean couldMakeRoomFor(Runnable entry, boolean ahead) {
    return capacity() > 0 && !isOverfull() && wouldPassLimitsWithout(ahead ? 1 : 0, entry);
  }

  /** Whether every {@link QueueLimit} would let it in, if so many ahead of it were dropped. */
  public boolean wouldPassLimitsWithout(int jobsAhead, Runnable entry) {
    for (QueueLimit limit : limits) {
      if (!limit.wouldEnterWithout(jobsAhead, (Job) entry)) {
        return false;
      }
    }
    return true;
  }

  private void leave(int count, Runnable entry) {
    for (int i = 0; i < count; i++) {
      limits[i].leave((Job) entry);
    }
  }

  /** Returns a seat for a new worker. */
  public Seat newSeat() {
    return new Seat() {};
  }

  /** Returns what a future calls just before it shows its result. It must not refer to the pool. */
  public Consumer<Future<?>> resultListener() {
    return future -> {};
  }

  /** Returns how many threads the pool must have while a task is queued. */
  public int threadsNeeded(ThreadLimits threads) {
    return Math.max(threads.core(), 1);
  }

  /** Returns the most that {@link #threadsNeeded} can be. */
  public int threadsBeforeQueueing(ThreadLimits threads) {
    return Math.max(threads.core(), 1);
  }

  /** Returns how many workers the pool has, or is starting, if it has just refused a task. */
  public int threadsBehindRefusal(ThreadLimits threads) {
    return 0;
  }

  /** The engine calls this at the start, and after each change to the limits or the slots. */
  public void threadsChanged(ThreadLimits threads, int slots) {}

  /** Returns the most tasks that may wait. */
  public int capacity() {
    return queue.capacity();
  }

  /**
   * Returns the capacity at the start of a resize, or throws if it cannot become {@code wanted}.
   */
  public int capacityBeforeChangeTo(int wanted) {
    return queue.capacityBeforeChangeTo(wanted);
  }

  public void setCapacity(int capacity) {
    queue.setCapacity(capacity);
  }

  /** Whether a shrink has left the pool with more tasks than it may hold. */
  public boolean isOverfull() {
    return queue.isOverfull();
  }

  /** Returns where submitters can sleep until there is room, or null if they must poll. */
  public @Nullable ProducerWaiters submitters() {
    return queue.producers();
  }

  /** Wakes every waiting submitter. Call it after a change of phase, limits or slots. */
  public final void wakeSubmitters() {
    ProducerWaiters submitters = submitters();
    if (submitters != null) {
      submitters.wakeAll();
    }
  }
}
