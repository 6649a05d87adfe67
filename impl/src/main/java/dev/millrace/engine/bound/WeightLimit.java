package dev.millrace.engine.bound;

import dev.millrace.policy.PoolLimits;
import dev.millrace.task.BoundedJob;
import dev.millrace.task.Job;
import java.util.Iterator;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Bounds the sum of the weights of the waiting jobs. A job for which a worker is free does not
 * wait, so its weight does not count.
 *
 * <p>Submitters are judged and queued one at a time, under its lock. Other threads only lower the
 * weight and the load. So what a submitter has found stays true until its job is in the queue, and
 * only a more urgent job can take the worker that was free for it.
 *
 * <p>If that happens, or the worker retires at that instant, the job waits uncounted. Even then, no
 * more jobs are uncounted than the pool has threads.
 */
public final class WeightLimit implements QueueLimit {
  /** A bound that no weight passes. */
  public static final long OFF = Long.MAX_VALUE;

  private final ReentrantLock admitting = new ReentrantLock();
  private final CountingBound bound;
  private final AtomicLong queued = new AtomicLong();

  /** Written under the lock of {@code Resizer}. */
  private volatile long most;

  public WeightLimit(CountingBound bound, long most) {
    this.bound = bound;
    this.most = most;
  }

  /** Returns the bound among these limits. */
  public static long of(PoolLimits limits) {
    return limits.queueWeight().orElse(OFF);
  }

  /** Returns the limits with this bound. */
  public PoolLimits addTo(PoolLimits limits) {
    return limits.withQueueWeight(most);
  }

  public void setMost(long weight) {
    most = weight;
  }

  /** Returns the weight of the waiting jobs. */
  public long queued() {
    return queued.get();
  }

  /** Takes a step while no other submitter is judged. */
  <T> T alone(Supplier<T> step) {
    admitting.lock();
    try {
      return step.get();
    } finally {
      admitting.unlock();
    }
  }

  @Override
  public Answer tryEnter(Job job) {
    BoundedJob weighed = (BoundedJob) job;
    bound.noteSubmitter();
    weighed.setWeightCounts(!bound.hasWorkerFor(job));
    if (!weighed.weightCounts()) {
      return Answer.ACCEPTED;
    }
    long weight = weighed.weight();
    long limit = most;
    long present = queued.get();
    if (weight > limit - present) {
      return Answer.refused(Answer.Cause.WEIGHT, () -> tooHeavy(weight, present, limit));
    }
    queued.addAndGet(weight);
    return Answer.ACCEPTED;
  }

  private static String tooHeavy(long weight, long present, long limit) {
    return weight > limit
        ? ("the task weighs " + weight + ", which alone passes the queueWeight of " + limit)
            + ", and it cannot start at once"
        : ("the task weighs " + weight + ", and the queue holds " + present)
            + (" of its queueWeight of " + limit);
  }

  @Override
  public void leave(Job job) {
    BoundedJob weighed = (BoundedJob) job;
    if (weighed.weightCounts()) {
      queued.addAndGet(-weighed.weight());
    }
  }

  /** No drop helps a job that is too heavy alone, and none is made for a bound that has shrunk. */
  @Override
  public boolean wouldEnterWithout(int jobsAhead, Job job) {
    long limit = most;
    return ((BoundedJob) job).weight() <= limit && queued.get() <= limit;
  }

  /** Whether a job would fit if all of these were dropped. It reads only as many as it needs. */
  public boolean wouldFitWithout(Stream<Runnable> victims, Job job) {
    long excess = ((BoundedJob) job).weight() - (most - queued.get());
    for (Iterator<Runnable> each = victims.iterator(); excess > 0 && each.hasNext(); ) {
      BoundedJob victim = (BoundedJob) each.next();
      excess -= victim.weightCounts() ? victim.weight() : 0;
    }
    return excess <= 0;
  }
}
