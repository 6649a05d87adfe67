package dev.millrace.bench.tune;

import static dev.millrace.bench.tune.Units.time;

/** What arithmetic and queueing theory say before any trial. */
record QueueingModel(Goal goal, TaskProfile task) {
  private static final int MAX_QUEUE = 1_000_000;

  /** Throws if no pool can meet the goal. */
  void requirePossible() throws Obstacle.FoundException {
    if (task.p99Nanos() >= goal.p99Nanos()) {
      throw new Obstacle.FoundException(
          Obstacle.Reason.TASK_TIME,
          "The task alone takes %s or more in its slowest 1%%, which leaves no time within the goal of %s.",
          time(task.p99Nanos()),
          time(goal.p99Nanos()));
    }
    requireRoomFor(goal.traffic(), "");
    requireRoomFor(
        goal.withHeadroom(),
        " That rate includes the headroom: a lower --headroom may give a recommendation.");
  }

  private void requireRoomFor(Traffic traffic, String hint) throws Obstacle.FoundException {
    double busyCores = leastRate(traffic) * task.cpuNanos() / 1e9;
    if (busyCores >= goal.cores()) {
      throw new Obstacle.FoundException(
          Obstacle.Reason.CORES,
          "Too few cores: %s would keep %.2f busy, and this machine has %d.%s",
          Units.load(traffic),
          busyCores,
          goal.cores(),
          hint);
    }
    if (floor(traffic) > goal.maxThreads()) {
      throw new Obstacle.FoundException(
          Obstacle.Reason.THREAD_LIMIT,
          "The thread limit is too low: %s needs at least %d threads, and --max-threads is %d.%s",
          Units.load(traffic),
          floor(traffic),
          goal.maxThreads(),
          hint);
    }
  }

  /** Returns the fewest threads that can keep up, by Little's law. */
  int floor(Traffic traffic) {
    return (int) (threadsBusyAt(leastRate(traffic)) + 1);
  }

  /** Returns a size beyond which threads would only idle, or wait for a core. */
  int ceiling(Traffic traffic) {
    double neverAllBusy = 4 * threadsBusyAt(traffic.rate() * traffic.burstiness()) + 16;
    double coresAllBusy = 4.0 * goal.cores() * task.nanos() / Math.max(1, task.cpuNanos());
    int useful = (int) Math.min(neverAllBusy, coresAllBusy);
    return Math.min(goal.maxThreads(), Math.max(floor(traffic), useful));
  }

  /**
   * Returns the fewest threads with which Erlang's C formula has 99% of tasks start in time. The
   * waits are scaled for the task's variation, as Allen and Cunneen do.
   */
  int estimate(Traffic traffic) {
    double slack = goal.p99Nanos() - task.p99Nanos();
    double load = threadsBusyAt(traffic.rateToClear(slack));
    double slackInTasks = slack / task.nanos() * 2 / (1 + task.variation() * task.variation());
    double erlangB = 1;
    for (int threads = 1; threads < ceiling(traffic); threads++) {
      erlangB = load * erlangB / (threads + load * erlangB);
      double waits = threads * erlangB / (threads - load * (1 - erlangB));
      if (threads > load
          && waits * Math.exp(-(threads - load) * slackInTasks) <= Goal.ALLOWED_MISSES) {
        return Math.max(threads, floor(traffic));
      }
    }
    return ceiling(traffic);
  }

  /** Returns the limits to recommend, given the most threads. Only bursts leave some idle. */
  Sizing sizing(int threads) {
    int forMeanRate = (int) (threadsBusyAt(goal.withHeadroom().rate()) + 1);
    int core = goal.traffic().isBursty() ? Math.min(threads, forMeanRate) : threads;
    return new Sizing(core, threads, queueBound(threads));
  }

  /** Returns as many tasks as the threads clear in the time that a typical one can spare. */
  int queueBound(int threads) {
    // This is the median of a log-normal time. With the mean, most rejected tasks could still have
    // met the goal.
    double typical = task.nanos() / Math.hypot(1, task.variation());
    double tasks = Math.ceil((goal.p99Nanos() - typical) / 1e9 * saturationRate(threads));
    return (int) Math.max(1, Math.min(MAX_QUEUE, tasks));
  }

  /** Returns the most tasks that so many threads can complete in a second. */
  double saturationRate(int threads) {
    return 1e9 * Math.min((double) threads / task.nanos(), (double) goal.cores() / task.cpuNanos());
  }

  /** Whether another thread would raise the saturation rate, and not just wait for a core. */
  boolean gainsFromMoreThan(int threads) {
    return saturationRate(threads + 1) > saturationRate(threads);
  }

  private double threadsBusyAt(double rate) {
    return rate * task.nanos() / 1e9;
  }

  /** Below this rate of service the queue grows for ever, or too much of each burst is late. */
  private double leastRate(Traffic traffic) {
    return Math.max(
        traffic.rate(), (1 - Goal.ALLOWED_MISSES) * traffic.rateToClear((double) goal.p99Nanos()));
  }
}
