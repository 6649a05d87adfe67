package dev.millrace.adapt;

import static java.util.Objects.requireNonNull;

import dev.millrace.engine.bound.TimeBounds;
import dev.millrace.engine.worker.TimeLimiter;
import dev.millrace.observe.Ticker;
import dev.millrace.policy.DropReason;
import dev.millrace.task.Deadline;
import dev.millrace.task.EndWatch;
import dev.millrace.task.Job;
import dev.millrace.task.PoolFuture;
import dev.millrace.time.TaskClock;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/** One pool's bounds in time, the rule for expiry, and the counts of what the bounds have done. */
final class TimeLimits implements TimeLimiter {
  final AtomicLong expired = new AtomicLong();
  final LongAdder late = new LongAdder();
  final AtomicLong interrupted = new AtomicLong();
  final LongAdder refused = new LongAdder();

  /** Tasks that were cancelled before a worker reached them. Only {@code autoSize} needs it. */
  final AtomicLong skipped = new AtomicLong();

  private final boolean countsSkipped;
  private final EndWatch ends = new EndWatch();
  private final Ticker ticker;

  /** Written under the lock of {@code Resizer}. */
  private volatile TimeBounds bounds;

  /** Set while the pool is built. */
  private @Nullable WaitLimit waitLimit;

  TimeLimits(SteeringConfig config, Ticker ticker) {
    this.ticker = ticker;
    this.bounds = config.bounds();
    this.countsSkipped = config.autoSize();
  }

  void attach(WaitLimit limit) {
    waitLimit = limit;
    limit.setBounds(bounds);
  }

  @Override
  public TimeBounds bounds() {
    return bounds;
  }

  @Override
  public EndWatch ends() {
    return ends;
  }

  @Override
  public void prepareFor(TimeBounds wanted) {
    if (wanted.isAnyOn()) {
      ticker.wake();
    }
  }

  @Override
  public void setBounds(TimeBounds bounds) {
    this.bounds = bounds;
    requireNonNull(waitLimit).setBounds(bounds);
    if (bounds.isAnyOn()) {
      ticker.tryWake(); // Its thread has just been started, but may have found the old bounds.
    }
  }

  /** Whether a job has waited too long, even if it must run. */
  boolean isOverdue(Job job) {
    return hasWaitedOver(longestWaitOf(job), job);
  }

  /** The same, whatever its own deadline is. */
  boolean isPastExpireAfter(Job job) {
    return hasWaitedOver(bounds.expiry(), job);
  }

  private static boolean hasWaitedOver(long longest, Job job) {
    return longest != TimeBounds.OFF && job.stamp().ageAt(System.nanoTime()) > longest;
  }

  private long longestWaitOf(Job job) {
    Deadline deadline = job.deadline();
    return deadline == null ? bounds.expiry() : Math.min(bounds.expiry(), deadline.nanos());
  }

  boolean hasExpired(Job job) {
    return isOverdue(job) && mayExpire(job);
  }

  @Override
  public boolean expiresAtStart(Job job, TaskClock clock) {
    long longest = longestWaitOf(job);
    if (longest == TimeBounds.OFF || job.stamp().ageAt(clock.recentTime()) <= longest) {
      if (countsSkipped
          && job.future() instanceof PoolFuture<?> own
          && PoolFuture.seemsCancelled(own)) {
        skipped.incrementAndGet();
      }
      return false;
    }
    if (mayExpire(job)) {
      return true;
    }
    try {
      late.increment();
    } catch (OutOfMemoryError heapIsFull) {
      // The worker has the job, and must run it.
    }
    return false;
  }

  /** A job may expire only if somebody will learn of that, or if its caller has given it up. */
  private static boolean mayExpire(Job job) {
    try {
      Job.Caller caller = job.caller();
      return caller == Job.Caller.TOLD || caller == Job.Caller.WATCHING || job.isCancelled();
    } catch (Throwable unknown) {
      return false; // The heap is full, or a user's future is faulty. A worker may have the job.
    }
  }

  /**
   * A task that its caller has cancelled is not counted. The count comes first, for that caller.
   */
  @Override
  public void expire(Job job) {
    try {
      if (!job.isCancelled()) {
        expired.incrementAndGet();
      }
    } finally {
      job.drop(DropReason.EXPIRED);
    }
  }
}
