package dev.millrace.tune;

import org.jspecify.annotations.Nullable;

/**
 * The trials of a user's current pool. They come last, so that the JVM is as warm for them as for
 * the other rows, in time that is reserved from the start.
 *
 * @param stated the trial at the stated rate, if one could run
 * @param withHeadroom the trial with headroom, if the first met the goal and there was time
 */
record CurrentTrials(Sizing sizing, @Nullable Trial stated, @Nullable Trial withHeadroom) {
  /** The time slots that a short budget must have for them. */
  static final int FEWEST_SLOTS = 1;

  /** A long trial, a short one, and one to spare. */
  private static final int AMPLE_SLOTS = Search.LONG + 2;

  static CurrentTrials untried(Sizing sizing) {
    return new CurrentTrials(sizing, null, null);
  }

  static void reserveTime(TrialScheduler scheduler) {
    scheduler.reserve(scheduler.hasTimeFor(4 * AMPLE_SLOTS) ? AMPLE_SLOTS : FEWEST_SLOTS);
  }

  /** Runs them, in the time that was reserved. */
  static CurrentTrials run(Sizing sizing, TrialScheduler scheduler, Goal goal)
      throws InterruptedException {
    scheduler.reserve(0);
    boolean wasReserved = !scheduler.trials().isEmpty();
    if (!(wasReserved || scheduler.hasTimeFor(1)) || !scheduler.canRecord(goal.withHeadroom())) {
      return untried(sizing);
    }
    Trial stated = null;
    try {
      int slots = scheduler.hasTimeFor(Search.LONG + 1) ? Search.LONG : 1;
      stated = scheduler.run(TrialPlan.Purpose.CURRENT, sizing, goal.traffic(), slots);
      if (stated.met() && goal.headroom() == 1) {
        return new CurrentTrials(sizing, stated, stated);
      }
      if (stated.met() && scheduler.hasTimeFor(1)) {
        return new CurrentTrials(
            sizing,
            stated,
            scheduler.run(TrialPlan.Purpose.CURRENT, sizing, goal.withHeadroom(), 1));
      }
    } catch (Obstacle.FoundException e) {
      // This JVM could not start its threads, which takes nothing from the rest of the result.
    }
    return new CurrentTrials(sizing, stated, null);
  }
}
