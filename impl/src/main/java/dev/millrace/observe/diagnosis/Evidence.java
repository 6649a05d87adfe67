package dev.millrace.observe.diagnosis;

import dev.millrace.monitor.PoolStats;
import dev.millrace.observe.CpuMeter;
import dev.millrace.time.TimeFormat;
import java.util.List;
import java.util.function.Predicate;

/** All that was seen of a pool, and the rates that follow from it. */
record Evidence(
    PoolStats stats,
    PoolReading first,
    PoolReading second,
    List<WorkerSample> workers,
    List<Group> groups,
    QueueSample queue) {
  boolean isTimed() {
    return stats.runTime().isPresent();
  }

  long watchedNanos() {
    return Math.max(1, second.time() - first.time());
  }

  /** Whether tasks waited for a thread throughout. */
  boolean tasksLackThreads() {
    return first.tasksWait() && second.tasksWait();
  }

  /**
   * The same, or some were refused. Even an idle pool refuses a task for its deadline or its key.
   */
  boolean isSaturated() {
    boolean allBusy = workers.size() >= Math.max(stats.coreThreads(), Math.max(1, threads()));
    return tasksLackThreads()
        || second.refusedForRoom() > first.refusedForRoom()
        || (allBusy && tooLate() > 0);
  }

  /** Counts the workers, busy or not. With a thread for each task, the idle ones do not exist. */
  int threads() {
    return stats.virtualThreads()
        ? stats.targetThreads().orElse(stats.maxThreads())
        : stats.threads();
  }

  long refusedForKey() {
    return second.refusedForKey() - first.refusedForKey();
  }

  long tooLate() {
    return second.tooLate() - first.tooLate();
  }

  long ended() {
    return second.completed() - first.completed();
  }

  double endedPerSecond() {
    return ended() * 1e9 / watchedNanos();
  }

  double rejectedPerSecond() {
    return (second.rejected() - first.rejected()) * 1e9 / watchedNanos();
  }

  double offeredPerSecond() {
    return (second.submitted() - first.submitted() + second.rejected() - first.rejected())
        * 1e9
        / watchedNanos();
  }

  /** Returns NaN if the JVM does not measure it. */
  double coresUsed() {
    return CpuMeter.coresUsed(first.cpuNanos(), second.cpuNanos(), watchedNanos());
  }

  /** Counts the workers that match. */
  int count(Predicate<WorkerSample> test) {
    return (int) workers.stream().filter(test).count();
  }

  /** Returns words such as {@code 3 of 8 workers}. */
  String share(int count) {
    return count + " of " + Words.count(Math.max(count, stats.threads()), "worker");
  }

  /** Says how old a group's oldest task is. Without timing, only the time of watching is known. */
  String age(Group group) {
    return (isTimed() ? "up to " : "at least ") + TimeFormat.of(group.longestRun().toNanos());
  }
}
