package dev.millrace.tune;

import dev.millrace.toolkit.Text;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Sizes a pool for a job, within a budget of time. */
public final class Tuner {
  /** The shortest budget. */
  public static final Duration LEAST_BUDGET = Duration.ofSeconds(5);

  /** What is kept back from a budget, for starting the JVM and for drawing the page. */
  private static final long RESERVE_NANOS = 3_000_000_000L;

  /**
   * The share of the budget that trials may use. The rest is for starting and ending threads
   * between them.
   */
  private static final double USABLE_SHARE = 0.95;

  private final Goal goal;
  private final long budgetNanos;
  private final long start = System.nanoTime();

  /** Starts the clock. */
  public Tuner(Goal goal, Duration budget) {
    this.goal = goal;
    this.budgetNanos = budget.toNanos();
  }

  /** Returns how long a user's task may take to be made, and again to be measured. */
  public long preparationNanos() {
    return budgetNanos / 8;
  }

  /**
   * Runs the trials, unless arithmetic rules the goal out.
   *
   * @param current the user's pool, which is tried whether or not the goal can be met
   * @param progress is given a line for each step
   * @throws BadTuningException if the budget is too short for this job
   */
  public Tuning tune(Job job, @Nullable CurrentPool current, Consumer<String> progress)
      throws InterruptedException {
    TaskProfile task;
    try {
      if (job instanceof UserJob) {
        progress.accept("Measuring " + Text.plain(job.name()) + ", one call at a time.");
      }
      task = job.profile(goal, preparationNanos());
    } catch (Obstacle.FoundException e) {
      CurrentTrials untried = current == null ? null : CurrentTrials.untried(current.sizing());
      return new Tuning(goal, job.name(), null, List.of(), null, e.obstacle(), untried);
    }
    long left = (long) (USABLE_SHARE * budgetNanos) - RESERVE_NANOS - (System.nanoTime() - start);
    return tune(
        new QueueingModel(goal, task),
        job.name(),
        current,
        new PoolTrialRunner(job),
        left,
        progress);
  }

  static Tuning tune(
      QueueingModel model,
      String job,
      @Nullable CurrentPool current,
      TrialRunner runner,
      long nanos,
      Consumer<String> progress)
      throws InterruptedException {
    Goal goal = model.goal();
    TaskProfile task = model.task();
    TrialScheduler scheduler =
        new TrialScheduler(
            runner, goal, task, nanos, trial -> progress.accept(TrialTable.line(trial)));
    if (current != null) {
      CurrentTrials.reserveTime(scheduler);
    }
    Recommendation recommendation = null;
    Obstacle obstacle = null;
    try {
      model.requirePossible();
      requireTime(
          nanos,
          TrialScheduler.leastNanos(goal, task, current == null ? 0 : CurrentTrials.FEWEST_SLOTS));
      progress.accept(
          String.format(
              Locale.ROOT,
              "Theory suggests %s at %s. Trials take up to %.0f s; leave the machine alone.",
              Units.threads(model.estimate(goal.withHeadroom())),
              Units.load(goal.withHeadroom()),
              nanos / 1e9));
      recommendation = new Search(scheduler, model).recommend();
    } catch (Obstacle.FoundException e) {
      obstacle = e.obstacle();
    }
    CurrentTrials tried = null;
    if (current != null) {
      progress.accept("Trying your current pool.");
      tried = CurrentTrials.run(current.sizing(), scheduler, goal);
    }
    return new Tuning(goal, job, task, scheduler.trials(), recommendation, obstacle, tried);
  }

  /** Returns the option that leaves so long for trials, however long the preparation takes. */
  static String budgetFor(double trialNanos) {
    return Units.budget((trialNanos + RESERVE_NANOS) / (USABLE_SHARE - 0.25));
  }

  private static void requireTime(long nanos, long needed) {
    if (nanos < needed) {
      throw new BadTuningException(
          "The budget gives too few tasks for a p99, or any trial: tasks or bursts this long need "
              + budgetFor((double) needed)
              + " at least");
    }
  }
}
