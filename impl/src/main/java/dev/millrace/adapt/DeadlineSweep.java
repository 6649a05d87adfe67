package dev.millrace.adapt;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.millrace.engine.Engine;
import dev.millrace.observe.PeriodicCheck;
import dev.millrace.observe.Ticker;
import dev.millrace.task.Deadline;
import dev.millrace.task.Job;

/**
 * Drops the queued jobs whose own deadlines have passed, wherever in the queue they are. It visits
 * only those that are due. A job leaves the queue once, so it either expires or runs.
 */
final class DeadlineSweep implements PeriodicCheck, Runnable {
  /** A new deadline does not wake the ticker, which therefore looks at least so often. */
  private static final long TICK_NANOS = MILLISECONDS.toNanos(5);

  /** An overdue future is looked at again, since its caller may yet begin to wait for it. */
  private static final long LOOK_AGAIN_NANOS = MILLISECONDS.toNanos(20);

  /** Many such futures are looked at less often, so that they take about 2% of a core. */
  private static final long LOOK_AGAIN_NANOS_PER_JOB = 10_000;

  private final Engine engine;
  private final TimeLimits limits;
  private final Ticker ticker;
  private final QueuedDeadlines deadlines = new QueuedDeadlines();

  private final Sweeps sweeps;

  DeadlineSweep(Engine engine, TimeLimits limits, Ticker ticker, Sweeps sweeps) {
    this.engine = engine;
    this.limits = limits;
    this.ticker = ticker;
    this.sweeps = sweeps;
  }

  /** Hears that a job has been queued. */
  void watch(Job job, Deadline deadline) {
    try {
      add(deadline, job.stamp().earliest(), deadline.nanos());
    } catch (OutOfMemoryError heapIsFull) {
      // The job has been accepted. Its worker still checks the deadline.
    }
  }

  private void add(Deadline deadline, long from, long nanos) {
    if (deadlines.add(deadline, from, nanos) && !ticker.tryWake()) {
      deadlines.wakeUpFailed();
    }
  }

  @Override
  public long check(long now) {
    long left = deadlines.nanosUntilFirst(now);
    if (left <= 0) {
      sweeps.startUnlessBusy();
    }
    return deadlines.trySleep(now)
        ? IDLE
        : Math.max(Steering.SHORTEST_TICK_NANOS, Math.min(left, TICK_NANOS));
  }

  /** Sweeps, on a helper. */
  @Override
  public void run() {
    long now = System.nanoTime();
    for (Deadline due = deadlines.pollDue(now); due != null; due = deadlines.pollDue(now)) {
      Deadline.Place place = due.place();
      if (place != null) {
        visit(due, place, now);
      }
    }
  }

  private void visit(Deadline deadline, Deadline.Place place, long now) {
    Job job = place.job();
    if (!limits.isOverdue(job)) {
      add(deadline, now, Steering.SHORTEST_TICK_NANOS); // Its age counts from the end of a tick.
    } else if (limits.hasExpired(job)) {
      engine.dropQueued(place, limits::expire);
    } else if (job.future() != null) {
      add(deadline, now, Math.max(LOOK_AGAIN_NANOS, LOOK_AGAIN_NANOS_PER_JOB * deadlines.size()));
    }
  }
}
