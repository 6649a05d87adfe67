package dev.millrace.tune;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;

/** Explains why the trials found no size, although the queueing model had not ruled one out. */
final class Diagnosis {
  /** With this share of the cores in use, tasks often wait for one. */
  private static final double CROWDED = 0.6;

  private Diagnosis() {}

  static Obstacle.FoundException of(QueueingModel model, List<Trial> trials) {
    Goal goal = model.goal();
    Trial last = trials.get(trials.size() - 1);
    List<Trial> misses = trials.stream().filter(trial -> !trial.met() && !trial.isVoid()).toList();
    if (misses.isEmpty() || (last.isVoid() && !isCrowded(model))) {
      return new Obstacle.FoundException(
          Obstacle.Reason.LOAD_GENERATOR,
          "The load generator could not keep its rate of %s on time, so no size is recommended."
              + " The rate is too high for it, the goal too tight, or the machine too busy.",
          Units.load(last.plan().traffic()));
    }
    Trial best = Collections.min(misses, Comparator.comparingDouble(t -> t.share(t.missed())));
    String closest =
        String.format(
            Locale.ROOT,
            "At %s the closest miss was with %s: %s.",
            Units.load(best.plan().traffic()),
            Units.threads(best.threads()),
            best.verdict() == Trial.Verdict.FELL_BEHIND
                ? "the queue kept growing"
                : Units.percent(best.share(best.missed())) + " of tasks missed the goal");
    if (best.isTooMany(best.failed())) {
      return new Obstacle.FoundException(
          Obstacle.Reason.TASK_FAILS,
          "Too many tasks fail: %s, the first with %s. %s",
          Units.percent(best.share(best.failed())),
          best.firstFailure(),
          closest);
    }
    int needed = downstreamLimitNeeded(model, best);
    if (needed > 0) {
      return new Obstacle.FoundException(
              Obstacle.Reason.DOWNSTREAM_LIMIT,
              "The downstream limit of %d is too low: tasks wait too long for their turn. %s",
              goal.downstreamLimit(),
              closest)
          .needing(needed);
    }
    if (last.threads() >= goal.maxThreads()
        && model.gainsFromMoreThan(goal.maxThreads())
        && !best.isTooMany(best.overran())) {
      return new Obstacle.FoundException(
          Obstacle.Reason.THREAD_LIMIT,
          "The thread limit of %d is too low. %s",
          goal.maxThreads(),
          closest);
    }
    if (isCrowded(model)) {
      return new Obstacle.FoundException(
          Obstacle.Reason.CORES,
          "Too few cores: tasks wait too long for one of the %d. %s",
          goal.cores(),
          closest);
    }
    if (best.isTooMany(best.overran())) {
      return new Obstacle.FoundException(
          Obstacle.Reason.TASK_TIME,
          "The task itself takes longer than the goal in %s of its runs. %s",
          Units.percent(best.share(best.overran())),
          closest);
    }
    return new Obstacle.FoundException(
        Obstacle.Reason.NO_SIZE_FOUND,
        "No size up to %s was confirmed within the budget. Tasks that hang, or pauses of this"
            + " machine, can cause that. %s",
        Units.threads(trials.stream().mapToInt(Trial::threads).max().orElseThrow()),
        closest);
  }

  /** Returns the limit downstream that would do, or 0 if the limit is not to blame. */
  private static int downstreamLimitNeeded(QueueingModel model, Trial best) {
    DownstreamModel downstream = model.downstream().orElse(null);
    if (downstream == null || best.downstreamNanos() >= model.goal().p99Nanos()) {
      return 0;
    }
    // Calls may be slower under load than alone. On crowded cores, though, they only seem so.
    double alone = (double) model.task().downstreamNanos();
    int needed =
        downstream.limitNeeded(isCrowded(model) ? alone : Math.max(alone, best.downstreamNanos()));
    return needed > downstream.limit() ? needed : 0;
  }

  private static boolean isCrowded(QueueingModel model) {
    Goal goal = model.goal();
    double rate = goal.withHeadroom().rateToClear((double) goal.p99Nanos());
    return rate * model.task().cpuNanos() / 1e9 > CROWDED * goal.cores();
  }
}
