package dev.millrace.adapt;

import java.util.Arrays;

/**
 * Predicts how long a new task would wait, from what the workers are doing at one moment.
 *
 * <p>A young task is expected to end at the usual run time. An old one is expected to overrun by as
 * much again. So a hung worker drops out although no task ends, and counts in full again as soon as
 * it is back. After its present task, each worker takes queued ones at the pace of the {@link
 * Outlook}.
 *
 * <p>One thread adds the workers. After that it does not change.
 */
final class WaitForecast {
  /**
   * What to expect of the tasks that have yet to run.
   *
   * @param recentRun the average of the last few runs
   * @param queuedRun the run of a queued task
   * @param slownessLasts whether the tasks that follow a long one will be as long
   * @param oldestWait how long the oldest queued task has waited
   */
  record Outlook(long recentRun, long queuedRun, boolean slownessLasts, long oldestWait) {
    Outlook {
      recentRun = Math.max(1, recentRun);
      queuedRun = Math.max(1, queuedRun);
    }
  }

  private static final int MOST_STEPS = 64;

  final long madeAt;
  private final Outlook outlook;

  /** The first {@link #busy} are the ages of the tasks that run. */
  private long[] ages = new long[8];

  private int busy;
  private int free;

  /**
   * Busy workers that have shown their result. Each is promised one task, and no more, since it may
   * hang yet.
   */
  private int finishing;

  /** Each worker that has been added stands for so many. */
  private int weight = 1;

  private boolean hasSilentWorker;
  private long untilFirstEnd = Long.MAX_VALUE;
  private double recentTasksPerNano;

  WaitForecast(long madeAt, Outlook outlook) {
    this.madeAt = madeAt;
    this.outlook = outlook;
  }

  void addBusyWorker(long taskAge) {
    if (busy == ages.length) {
      ages = Arrays.copyOf(ages, 2 * busy);
    }
    ages[busy++] = taskAge;
    untilFirstEnd = Math.min(untilFirstEnd, untilEnd(taskAge));
    recentTasksPerNano += 1.0 / Math.max(outlook.recentRun, taskAge);
  }

  void addFreeWorkers(int count) {
    if (count > 0) {
      free += count;
      untilFirstEnd = Math.min(untilFirstEnd, outlook.queuedRun);
      recentTasksPerNano += (double) count / outlook.recentRun;
    }
  }

  /** Says that a busy worker has shown its result. */
  void promiseOneTask() {
    finishing++;
  }

  /** Says that a busy worker may become free without ending an {@code EndWatch}. */
  void addSilentWorker() {
    hasSilentWorker = true;
  }

  /** Lets each worker that has been added stand for so many. */
  void multiplyWorkers(int factor) {
    weight = factor;
  }

  boolean hasSilentWorker() {
    return hasSilentWorker;
  }

  int busyWorkers() {
    return weight * busy;
  }

  int workersOlderThan(long age) {
    return weight * (int) Arrays.stream(ages, 0, busy).filter(each -> each > age).count();
  }

  /** Counts the tasks that would start at once. */
  int freeWorkers() {
    return weight * (free + finishing);
  }

  long oldestWait() {
    return outlook.oldestWait;
  }

  long queuedRun() {
    return outlook.queuedRun;
  }

  long recentRun() {
    return outlook.recentRun;
  }

  /** Returns how fast tasks end, if they go on as they are now. */
  double recentTasksPerNano() {
    return weight * recentTasksPerNano;
  }

  /** Returns the number of tasks ahead from which the wait passes the bound. */
  long placesWithin(long bound) {
    if (busy + free == 0) {
      return Integer.MAX_VALUE;
    }
    double places =
        bound < untilFirstEnd ? 0 : weight * free + progressAt((double) bound).ends + 0.5;
    return (long) Math.min(Integer.MAX_VALUE, Math.max(freeWorkers(), places));
  }

  /** Returns the nanoseconds that a task would wait behind so many others. */
  long waitBehind(int tasksAhead) {
    if (tasksAhead < freeWorkers() || busy + free == 0) {
      return 0;
    }
    // Newton's method, from above. The ends are convex in time, so it takes only a few steps.
    double wanted = tasksAhead - weight * free + 0.5;
    double wait = untilFirstEnd + wanted * slowestRun();
    for (int step = 0; step < MOST_STEPS && wait > untilFirstEnd; step++) {
      Progress progress = progressAt(wait);
      double excess = (progress.ends - wanted) / progress.tasksPerNano;
      if (!(excess > 1 + wait * 1e-6)) {
        break;
      }
      wait -= excess;
    }
    return Math.max(untilFirstEnd, Math.round(wait));
  }

  /** How many tasks will have ended by some time, and how fast they then end. */
  private record Progress(double ends, double tasksPerNano) {}

  /** A worker's ends come in steps. This takes the straight line through their middles. */
  private Progress progressAt(double time) {
    double ends = Math.max(0, time / outlook.queuedRun - 0.5) * free;
    double tasksPerNano = ends > 0 ? (double) free / outlook.queuedRun : 0;
    for (int i = 0; i < busy; i++) {
      double pace = 1.0 / runAfter(ages[i]);
      double own = (time - untilEnd(ages[i])) * pace + 0.5;
      if (own > 0) {
        ends += own;
        tasksPerNano += pace;
      }
    }
    return new Progress(weight * ends, weight * tasksPerNano);
  }

  private long untilEnd(long taskAge) {
    return Math.max(0, Math.max(outlook.queuedRun - taskAge, taskAge - outlook.recentRun));
  }

  private long runAfter(long taskAge) {
    return outlook.slownessLasts ? Math.max(outlook.queuedRun, taskAge) : outlook.queuedRun;
  }

  private long slowestRun() {
    long slowest = outlook.queuedRun;
    for (int i = 0; i < busy; i++) {
      slowest = Math.max(slowest, runAfter(ages[i]));
    }
    return slowest;
  }
}
