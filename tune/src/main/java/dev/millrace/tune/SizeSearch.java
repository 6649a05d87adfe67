package dev.millrace.tune;

import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** Finds the fewest threads that meet the goal at one load. */
final class SizeSearch {
  /**
   * The trial pools get a queue this many times the recommended bound. A pool that is too small
   * then shows a long p99, and still drains soon.
   */
  private static final int QUEUE_FACTOR = 4;

  /** One stall of the machine can cause so many misses, whatever the size. */
  private static final double NARROW_MISS = 0.05;

  /** Sizes closer than this share are not told apart: trials differ by more. */
  private static final double RESOLUTION = 0.02;

  private final TrialScheduler scheduler;
  private final QueueingModel model;
  private final TrialPlan.Purpose purpose;
  private final Traffic traffic;
  private final int slotsToLeave;

  SizeSearch(
      TrialScheduler scheduler,
      QueueingModel model,
      TrialPlan.Purpose purpose,
      Traffic traffic,
      int slotsToLeave) {
    this.scheduler = scheduler;
    this.model = model;
    this.purpose = purpose;
    this.traffic = traffic;
    this.slotsToLeave = slotsToLeave;
  }

  /** Steps up from the model's estimate, in growing steps, and then bisects. */
  OptionalInt fewestUpTo(int ceiling) throws InterruptedException, Obstacle.FoundException {
    int threads = Math.min(model.estimate(traffic), ceiling);
    // A trial that is too short to show a p99 may raise the model's size, but must not lower it.
    int floor = scheduler.showsP99(traffic) ? model.floor(traffic) : threads;
    Trial miss = null;
    for (int step = Math.max(1, threads / 10); ; step *= 2) {
      Trial trial = tryThreads(threads);
      if (trial.met()) {
        return OptionalInt.of(narrow(floor, miss, threads));
      }
      if (threads >= ceiling || !hasTime()) {
        return OptionalInt.empty();
      }
      miss = trial;
      threads = Math.min(ceiling, threads + step);
    }
  }

  Trial tryThreads(int threads) throws InterruptedException, Obstacle.FoundException {
    Sizing sizing = Sizing.fixed(threads, QUEUE_FACTOR * model.queueBound(threads));
    return scheduler.run(purpose, sizing, traffic, 1);
  }

  private int narrow(int floor, @Nullable Trial largestMiss, int smallestMet)
      throws InterruptedException, Obstacle.FoundException {
    Trial miss = largestMiss;
    int met = smallestMet;
    while (hasTime()) {
      int missed = miss == null ? floor - 1 : miss.threads();
      if (met - missed <= Math.max(1, RESOLUTION * met)) {
        boolean wasChance = miss != null && mayBeChance(miss) && tryThreads(missed).met();
        return wasChance ? narrow(floor, null, missed) : met;
      }
      Trial trial = tryThreads((missed + met) / 2);
      if (trial.met()) {
        met = trial.threads();
      } else {
        miss = trial;
      }
    }
    return met;
  }

  private static boolean mayBeChance(Trial miss) {
    return miss.isVoid()
        || (miss.verdict() == Trial.Verdict.MISSED && miss.share(miss.missed()) < NARROW_MISS);
  }

  private boolean hasTime() {
    return scheduler.hasTimeFor(slotsToLeave + 1);
  }
}
