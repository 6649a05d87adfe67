package dev.millrace.tune;

import static dev.millrace.tune.Units.time;

import java.util.Optional;

/** What arithmetic and queueing theory say before any trial. */
record QueueingModel(Goal goal, TaskProfile task) {
  private static final int MAX_QUEUE = 1_000_000;

  /**
   * The share of a task's spare time that it may be predicted to wait. In an overload every task
   * waits about as long as the bound, so with all of that time half of them would be late.
   */
  private static final double WAIT_SHARE = 0.9;

  Optional<DownstreamModel> downstream() {
    return Optional.ofNullable(goal.downstreamLimit())
        .map(limit -> new DownstreamModel(limit, goal, task));
  }

  /** Throws if no pool can meet the goal. */
  void requirePossible() throws Obstacle.FoundException {
    if (task.p99Nanos() >= goal.p99Nanos()) {
      throw new Obstacle.FoundException(
          Obstacle.Reason.TASK_TIME,
          "The task alone takes %s or more in its slowest 1%%, which leaves no time within the goal of %s.",
          time(task.p99Nanos()),
          time(goal.p99Nanos()));
    }
    String hint = " That rate includes the headroom: a lower --headroom may give a recommendation.";
    requireCoresFor(goal.traffic(), "");
    Optional<DownstreamModel> downstream = downstream();
    if (downstream.isPresent()) {
      // A higher limit is only said to do if the cores would do too.
      requireCoresFor(goal.withHeadroom(), hint);
      downstream.get().requireRoom();
    }
    requireThreadsFor(goal.traffic(), "");
    requireCoresFor(goal.withHeadroom(), hint);
    requireThreadsFor(goal.withHeadroom(), hint);
  }

  private void requireCoresFor(Traffic traffic, String hint) throws Obstacle.FoundException {
    double busyCores = goal.leastRate(traffic) * task.cpuNanos() / 1e9;
    if (busyCores >= goal.cores()) {
      throw new Obstacle.FoundException(
          Obstacle.Reason.CORES,
          "Too few cores: %s would keep %.2f busy, and this machine has %d.%s",
          Units.load(traffic),
          busyCores,
          goal.cores(),
          hint);
    }
  }

  private void requireThreadsFor(Traffic traffic, String hint) throws Obstacle.FoundException {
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
    return (int) (threadsBusyAt(goal.leastRate(traffic)) + 1);
  }

  /** Returns a size beyond which threads would only idle, or wait for a core or downstream. */
  int ceiling(Traffic traffic) {
    double neverAllBusy = 4 * threadsBusyAt(traffic.rate() * traffic.burstiness()) + 16;
    double coresAllBusy = 4.0 * goal.cores() * task.nanos() / Math.max(1, task.cpuNanos());
    int useful = Math.min(threadsToFillDownstream(), (int) Math.min(neverAllBusy, coresAllBusy));
    return Math.min(goal.maxThreads(), Math.max(floor(traffic), useful));
  }

  /** Returns the size beyond which threads would only queue for the limit downstream. */
  int threadsToFillDownstream() {
    return downstream().map(DownstreamModel::usefulThreads).orElse(Integer.MAX_VALUE);
  }

  /** Returns the fewest threads with which Erlang's C formula has 99% of tasks start in time. */
  int estimate(Traffic traffic) {
    double slack = goal.p99Nanos() - task.p99Nanos();
    double load = threadsBusyAt(traffic.rateToClear(slack));
    int threads =
        Erlang.fewestServers(load, slack / task.nanos(), task.variation(), ceiling(traffic));
    return Math.min(ceiling(traffic), Math.max(threads, floor(traffic)));
  }

  /** Returns the limits to recommend, given the most threads. Only bursts leave some idle. */
  Sizing sizing(int threads) {
    int forMeanRate = (int) (threadsBusyAt(goal.withHeadroom().rate()) + 1);
    int core = goal.traffic().isBursty() ? Math.min(threads, forMeanRate) : threads;
    return new Sizing(
        core,
        threads,
        queueBound(threads),
        core < threads,
        WaitBound.near(WAIT_SHARE * spareNanos()));
  }

  /** Returns how long a typical task can wait and still meet the goal. */
  double spareNanos() {
    // This is the median of a log-normal time. With the mean, most rejected tasks could still have
    // met the goal.
    return goal.p99Nanos() - task.nanos() / Math.hypot(1, task.variation());
  }

  /** Returns as many tasks as the threads clear in the time that a typical one can spare. */
  int queueBound(int threads) {
    double tasks = Math.ceil(spareNanos() / 1e9 * saturationRate(threads));
    return (int) Math.max(1, Math.min(MAX_QUEUE, tasks));
  }

  /** Returns the most tasks that so many threads can complete in a second. */
  double saturationRate(int threads) {
    double passing =
        downstream().map(DownstreamModel::saturationRate).orElse(Double.POSITIVE_INFINITY);
    return Math.min(passing, rateOnTheCores(threads));
  }

  /** Whether another thread would do more, and not just wait for a core or downstream. */
  boolean gainsFromMoreThan(int threads) {
    return threads < threadsToFillDownstream()
        && rateOnTheCores(threads + 1) > rateOnTheCores(threads);
  }

  double threadsBusyAt(double rate) {
    return rate * task.nanos() / 1e9;
  }

  private double rateOnTheCores(int threads) {
    return 1e9 * Math.min((double) threads / task.nanos(), (double) goal.cores() / task.cpuNanos());
  }
}
