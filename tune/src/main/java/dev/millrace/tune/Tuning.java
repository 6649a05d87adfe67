package dev.millrace.tune;

import dev.millrace.toolkit.page.Page;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What came of a tuning: a recommendation or an obstacle, and the trials behind it. */
public final class Tuning {
  private static final int FEWEST_BURSTS = 5;

  final Goal goal;
  final String job;
  final @Nullable TaskProfile task;
  final List<Trial> trials;
  final @Nullable Recommendation recommendation;
  final @Nullable Obstacle obstacle;
  final @Nullable CurrentTrials current;

  Tuning(
      Goal goal,
      String job,
      @Nullable TaskProfile task,
      List<Trial> trials,
      @Nullable Recommendation recommendation,
      @Nullable Obstacle obstacle,
      @Nullable CurrentTrials current) {
    this.goal = goal;
    this.job = job;
    this.task = task;
    this.trials = trials;
    this.recommendation = recommendation;
    this.obstacle = obstacle;
    this.current = current;
  }

  /** Whether a size was found and confirmed. */
  public boolean recommends() {
    return recommendation != null;
  }

  /** Returns what to print. */
  public List<String> text() {
    return new TuningText(this).lines();
  }

  /** Returns the same for scripts, with the path of the page if there is one. */
  public String json(Optional<Path> page) {
    return TuningJson.of(this, page);
  }

  /** Returns the page, if there were trials to show. */
  public Optional<Page> page() {
    return trials.isEmpty() ? Optional.empty() : Optional.of(new TuningPage(this).page());
  }

  /** Returns what a reader must know before trusting it. */
  List<String> warnings() {
    List<String> warnings = new ArrayList<>();
    if (!trials.isEmpty()) {
      warnOfShortness(
          recommendation == null ? trials.get(0) : recommendation.confirmation(), warnings);
    }
    if (recommendation != null) {
      Trial confirmation = recommendation.confirmation();
      if (trials.stream().anyMatch(trial -> contradicts(trial, confirmation))) {
        warnings.add(
            "These very limits missed the goal in an earlier trial. So the machine or the task is"
                + " unsteady, and they may miss it again.");
      }
      trials.stream()
          .map(Trial::firstFailure)
          .filter(Objects::nonNull)
          .findFirst()
          .ifPresent(first -> warnings.add("Some tasks failed, the first with " + first));
    }
    int stuck = trials.stream().mapToInt(Trial::stuckThreads).sum();
    if (stuck > 0) {
      warnings.add(
          "Tasks that had not returned when their trial ended, even on an interrupt: "
              + stuck
              + ". Their threads were abandoned, and may have slowed later trials. If tasks can"
              + " hang, they will use up a pool of any size.");
    }
    return warnings;
  }

  private static boolean contradicts(Trial trial, Trial confirmation) {
    return !trial.met()
        && !trial.isVoid()
        && trial.plan().sizing().equals(confirmation.plan().sizing())
        && trial.rate() <= confirmation.rate();
  }

  private void warnOfShortness(Trial decisive, List<String> warnings) {
    if (decisive.tasks() < TrialScheduler.TASKS_FOR_A_P99) {
      warnings.add(
          String.format(
              Locale.ROOT,
              "The budget gives too few tasks for a p99: the deciding trial had %d, and %,d are"
                  + " needed. So this rests on theory more than on measurement; %s would be enough.",
              decisive.tasks(),
              TrialScheduler.TASKS_FOR_A_P99,
              Tuner.budgetFor(TrialScheduler.nanosForAP99(goal))));
    }
    if (decisive.plan().measuredNanos() < FEWEST_BURSTS * goal.traffic().periodNanos()) {
      warnings.add("The deciding trial had under " + FEWEST_BURSTS + " bursts: raise --budget.");
    }
  }
}
