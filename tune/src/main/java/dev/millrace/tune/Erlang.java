package dev.millrace.tune;

/** Erlang's C formula, with the waits scaled for the tasks' variation as Allen and Cunneen do. */
final class Erlang {
  /** Beyond this load the formula is slow, and adds under 1% to it. */
  private static final double LARGEST_LOAD = 1e6;

  private Erlang() {}

  /**
   * Returns the fewest servers with which 99% of tasks start in time, or else {@code most}.
   *
   * @param load the servers that are busy on average
   * @param slack how long a task may wait, over its mean time
   */
  static int fewestServers(double load, double slack, double variation, int most) {
    if (load > LARGEST_LOAD) {
      return (int) Math.min(most, 1.01 * load);
    }
    double scaledSlack = slack * 2 / (1 + variation * variation);
    double erlangB = 1;
    for (int servers = 1; servers < most; servers++) {
      erlangB = load * erlangB / (servers + load * erlangB);
      double waits = servers * erlangB / (servers - load * (1 - erlangB));
      if (servers > load
          && waits * Math.exp(-(servers - load) * scaledSlack) <= Goal.ALLOWED_MISSES) {
        return servers;
      }
    }
    return most;
  }
}
