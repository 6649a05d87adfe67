package dev.millrace.tune;

/**
 * What arithmetic and queueing theory say about a limit downstream.
 *
 * @param limit the most calls that it takes at once
 */
record DownstreamModel(int limit, Goal goal, TaskProfile task) {
  /** A place is idle while it changes hands, and a real wait overshoots. This allows for both. */
  private static final double MARGIN = 1.05;

  /** Throws if no pool can get this load through the limit. */
  void requireRoom() throws Obstacle.FoundException {
    boolean onlyHeadroom = busyAt(goal.leastRate(goal.traffic())) < limit;
    Traffic traffic = onlyHeadroom ? goal.withHeadroom() : goal.traffic();
    double busy = busyAt(goal.leastRate(traffic));
    if (busy >= limit) {
      throw new Obstacle.FoundException(
              Obstacle.Reason.DOWNSTREAM_LIMIT,
              "The downstream limit of %d is too low, and more threads would only queue for it: %s%s needs %.1f calls at once.",
              limit,
              Units.load(traffic),
              onlyHeadroom ? ", which includes the headroom," : "",
              busy)
          .needing(limitNeeded((double) task.downstreamNanos()));
    }
  }

  /** Returns the limit that meets the goal with its headroom, if the mean call takes so long. */
  int limitNeeded(double callNanos) {
    double slack = goal.p99Nanos() - task.p99Nanos();
    double nanos = MARGIN * callNanos;
    double load = goal.withHeadroom().rateToClear(slack) * largeBurst() * nanos / 1e9;
    return Erlang.fewestServers(load, slack / nanos, task.variation(), Integer.MAX_VALUE);
  }

  /** Returns the most tasks that can pass in a second. */
  double saturationRate() {
    return 1e9 * limit / task.downstreamNanos();
  }

  /**
   * Returns the threads that keep it full: one for each call, and those that compute meanwhile.
   * Where times vary, so does the number that compute, and two standard deviations are added.
   */
  int usefulThreads() {
    double computing =
        (double) limit
            * (task.nanos() - task.downstreamNanos())
            / Math.max(1, task.downstreamNanos());
    double spread = 2 * Math.min(1, task.variation()) * Math.sqrt(computing);
    return (int) Math.ceil(limit + computing + spread);
  }

  /**
   * Returns the size of a burst that is two standard deviations large, over the mean size. For
   * small bursts, Erlang's formula already allows for most of that.
   */
  private double largeBurst() {
    Traffic traffic = goal.withHeadroom();
    double tasks = traffic.rate() * traffic.periodNanos() / 1e9;
    return traffic.isBursty() ? 1 + 2 / Math.sqrt(Math.max(100, tasks)) : 1;
  }

  private double busyAt(double rate) {
    return rate * task.downstreamNanos() / 1e9;
  }
}
