package dev.millrace.tune;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Divides a time budget among trials, runs them, and records their results. */
final class TrialScheduler {
  /** With this many tasks, ten lie beyond the p99. */
  static final int TASKS_FOR_A_P99 = 1_000;

  /** A budget is divided into this many time slots. A trial takes one, and a long trial two. */
  private static final int TIME_SLOTS = 26;

  private static final int FEWEST_SLOTS = 5;
  private static final long SHORTEST_SLOT_NANOS = 50_000_000;
  private static final int MOST_TASKS = 2_000_000;

  private final TrialRunner runner;
  private final Goal goal;
  private final TaskProfile task;
  private final Consumer<Trial> listener;
  private final long deadline;
  private final long slotNanos;
  private final List<Trial> trials = new ArrayList<>();
  private int reservedSlots;

  TrialScheduler(
      TrialRunner runner, Goal goal, TaskProfile task, long nanos, Consumer<Trial> listener) {
    this.runner = runner;
    this.goal = goal;
    this.task = task;
    this.listener = listener;
    this.deadline = runner.nanoTime() + nanos;
    this.slotNanos = Math.max(nanos / TIME_SLOTS, shortestSlot(goal, task));
  }

  /** Returns the least time in which anything can be found out, with so many slots reserved. */
  static long leastNanos(Goal goal, TaskProfile task, int reservedSlots) {
    return (FEWEST_SLOTS + reservedSlots) * shortestSlot(goal, task);
  }

  /** Returns the time in which each trial would have enough tasks for a p99. */
  static double nanosForAP99(Goal goal) {
    return 1.25 * TIME_SLOTS * TASKS_FOR_A_P99 / goal.traffic().rate() * 1e9;
  }

  /**
   * A trial must warm up, measure and drain, and each of those lasts at least as long as a task or
   * a burst.
   */
  private static long shortestSlot(Goal goal, TaskProfile task) {
    return Math.max(SHORTEST_SLOT_NANOS, 3 * longestStep(goal, task));
  }

  private static long longestStep(Goal goal, TaskProfile task) {
    return Math.max(goal.traffic().periodNanos(), Math.max(task.nanos(), task.p99Nanos()));
  }

  List<Trial> trials() {
    return List.copyOf(trials);
  }

  boolean hasTimeFor(int slots) {
    return nanosLeft() >= slots * slotNanos;
  }

  /** Keeps so many slots from the trials that follow, until it is called again. */
  void reserve(int slots) {
    reservedSlots = slots;
  }

  /** Whether the shortest trial at this load is small enough to be recorded. */
  boolean canRecord(Traffic traffic) {
    return traffic.rate() * longestStep(goal, task) / 1e9 <= MOST_TASKS;
  }

  private long nanosLeft() {
    return deadline - runner.nanoTime() - reservedSlots * slotNanos;
  }

  /** Whether a trial of one slot at this load has enough tasks to show their p99. */
  boolean showsP99(Traffic traffic) {
    return traffic.rate() * slotNanos / 1e9 >= TASKS_FOR_A_P99 / 2.0;
  }

  /**
   * Runs a trial on new arrivals. A void one is repeated once, since one stall can spoil it, if
   * that leaves time to confirm a choice.
   */
  Trial run(TrialPlan.Purpose purpose, Sizing sizing, Traffic traffic, int slots)
      throws InterruptedException, Obstacle.FoundException {
    Trial trial = runOnce(plan(purpose, sizing, traffic, slots));
    return trial.isVoid() && hasTimeFor(slots + 2)
        ? runOnce(plan(purpose, sizing, traffic, slots))
        : trial;
  }

  private Trial runOnce(TrialPlan plan) throws InterruptedException, Obstacle.FoundException {
    Trial trial = runner.run(plan);
    trials.add(trial);
    listener.accept(trial);
    return trial;
  }

  private TrialPlan plan(TrialPlan.Purpose purpose, Sizing sizing, Traffic traffic, int slots) {
    long step = longestStep(goal, task);
    long nanos = Math.min(slots * slotNanos, (long) (MOST_TASKS / traffic.rate() * 1e9));
    long warmUp = inWholeBursts(Math.max(step, nanos / 10));
    long measured = inWholeBursts(Math.max(step, nanos - warmUp - step));
    // A pool that needs longer than this to drain has been given twice what it can do.
    long drain = Math.min(goal.p99Nanos(), 2 * step + measured);
    long left = Math.max(step, nanosLeft() - warmUp - measured);
    return new TrialPlan(
        purpose,
        sizing,
        traffic,
        goal.downstreamLimit(),
        goal.p99Nanos(),
        warmUp,
        measured,
        Math.min(drain, left),
        trials.size());
  }

  private long inWholeBursts(long nanos) {
    long period = goal.traffic().periodNanos();
    return period == 0 ? nanos : nanos - nanos % period;
  }
}
