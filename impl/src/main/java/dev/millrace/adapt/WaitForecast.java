package dev.millrace.adapt;

/**
 * Predicts how long a new task would wait, from what the workers are doing at one moment.
 *
 * <p>A task that is younger than the average run is expected to end at that average. An older one
 * is expected to overrun by as much again, and its worker counts as that much slower. So a hung
 * worker counts for less and less although no task ends, and counts in full again as soon as it is
 * back.
 *
 * <p>One thread adds the workers. After that it does not change.
 */
final class WaitForecast {
  final long madeAt;
  private final long averageRun;
  private int busy;
  private int free;

  /**
   * Busy workers that have shown their result. Each is promised one task, and no more, since it may
   * hang yet.
   */
  private int finishing;

  private boolean hasSilentWorker;
  private long untilFirstEnd = Long.MAX_VALUE;
  private double tasksPerNano;

  WaitForecast(long madeAt, long averageRun) {
    this.madeAt = madeAt;
    this.averageRun = Math.max(1, averageRun);
  }

  int busyWorkers() {
    return busy;
  }

  /** Says that a busy worker has shown its result. */
  void promiseOneTask() {
    finishing++;
  }

  /** Says that a busy worker may become free without ending an {@code EndWatch}. */
  void addSilentWorker() {
    hasSilentWorker = true;
  }

  boolean hasSilentWorker() {
    return hasSilentWorker;
  }

  /** Lets each worker that has been added stand for so many. */
  void multiplyWorkers(int factor) {
    busy *= factor;
    free *= factor;
    finishing *= factor;
    tasksPerNano *= factor;
  }

  /** Returns a number of tasks ahead below which the wait is within the bound. */
  long placesWithin(long bound) {
    double behindBusy = bound < untilFirstEnd ? 0 : free + (bound - untilFirstEnd) * tasksPerNano;
    return (long) Math.min(Integer.MAX_VALUE, Math.max(free + finishing, behindBusy));
  }

  void addBusyWorker(long taskAge) {
    busy++;
    untilFirstEnd = Math.min(untilFirstEnd, Math.abs(averageRun - taskAge));
    tasksPerNano += 1.0 / Math.max(averageRun, taskAge);
  }

  void addFreeWorkers(int count) {
    if (count > 0) {
      free += count;
      untilFirstEnd = Math.min(untilFirstEnd, averageRun);
      tasksPerNano += (double) count / averageRun;
    }
  }

  /** Returns the nanoseconds that a task would wait behind so many others. */
  long waitBehind(int tasksAhead) {
    if (tasksAhead < free + finishing || busy + free == 0) {
      return 0;
    }
    return (long) (untilFirstEnd + (tasksAhead - free) / tasksPerNano);
  }
}
