package dev.millrace.tune;

import java.util.List;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/**
 * The steps that lead to a recommendation, most important first. Steps are skipped when the budget
 * runs out.
 */
final class Search {
  /** The trials whose figures lead the output get this many time slots. */
  static final int LONG = 2;

  private static final int MOST_REPEATS = 2;
  private static final int RATE_TRIALS = 5;
  private static final double RATE_RESOLUTION = 1.03;

  private record Confirmed(Trial withHeadroom, Recommendation.Row atStatedRate) {}

  private final TrialScheduler scheduler;
  private final QueueingModel model;
  private final Goal goal;

  Search(TrialScheduler scheduler, QueueingModel model) {
    this.scheduler = scheduler;
    this.model = model;
    this.goal = model.goal();
  }

  Recommendation recommend() throws InterruptedException, Obstacle.FoundException {
    // Where the budget is ample, the search leaves enough of it for the steps that follow.
    int slotsToLeave = scheduler.hasTimeFor(20) ? 11 : LONG;
    SizeSearch search =
        new SizeSearch(
            scheduler, model, TrialPlan.Purpose.SEARCH, goal.withHeadroom(), slotsToLeave);
    int ceiling = model.ceiling(goal.withHeadroom());
    Confirmed confirmed = confirm(search.fewestUpTo(ceiling).orElseThrow(this::obstacle), ceiling);
    Trial confirmation = confirmed.withHeadroom();
    Sizing sizing = confirmation.plan().sizing();
    int queue = sizing.queueCapacity();
    List<Recommendation.Row> rows =
        List.of(
            confirmed.atStatedRate(),
            row("cores + 1", Sizing.fixed(goal.cores() + 1, queue), 1),
            row("2 x cores", Sizing.fixed(2 * goal.cores(), queue), 1));
    Recommendation.RateLimit limit = rateLimit(sizing);
    Integer withoutHeadroom = withoutHeadroom(sizing.maxThreads());
    fillCurve(sizing.maxThreads());
    return new Recommendation(confirmation, rows, limit, withoutHeadroom);
  }

  /**
   * Tries the very limits that would be recommended, at both rates: a kernel may spread a heavy
   * load over the cores and yet keep a lighter one on a single core. After a miss it tries more
   * threads, or, where they would only wait for a core or downstream, the same again.
   */
  private Confirmed confirm(int found, int ceiling)
      throws InterruptedException, Obstacle.FoundException {
    int threads = found;
    int repeats = 0;
    do {
      Sizing sizing = model.sizing(threads);
      Trial trial =
          scheduler.run(TrialPlan.Purpose.CONFIRMATION, sizing, goal.withHeadroom(), LONG);
      if (trial.met()) {
        Recommendation.Row stated =
            goal.headroom() == 1
                ? new Recommendation.Row("recommended", sizing, trial)
                : row("recommended", sizing, scheduler.hasTimeFor(LONG + 2) ? LONG : 1);
        Trial second = stated.trial();
        if (second == null || second.met() || second.isVoid()) {
          return new Confirmed(trial, stated);
        }
      }
      if (model.gainsFromMoreThan(threads)) {
        threads += Math.max(1, threads / 12);
      } else {
        repeats++;
      }
    } while (threads <= ceiling && repeats <= MOST_REPEATS && scheduler.hasTimeFor(LONG));
    throw obstacle();
  }

  private Obstacle.FoundException obstacle() {
    return Diagnosis.of(model, scheduler.trials());
  }

  private Recommendation.Row row(String name, Sizing sizing, int slots)
      throws InterruptedException, Obstacle.FoundException {
    boolean possible = sizing.maxThreads() <= goal.maxThreads() && scheduler.hasTimeFor(slots);
    return new Recommendation.Row(
        name,
        sizing,
        possible
            ? scheduler.run(TrialPlan.Purpose.COMPARISON, sizing, goal.traffic(), slots)
            : null);
  }

  /**
   * Finds the highest rate that meets the goal. It bisects between the confirmed rate and one that
   * the pool cannot sustain.
   */
  private Recommendation.RateLimit rateLimit(Sizing sizing)
      throws InterruptedException, Obstacle.FoundException {
    double met = goal.withHeadroom().rate();
    double beyond = Math.min(Traffic.MAX_RATE, 1.1 * model.saturationRate(sizing.maxThreads()));
    Trial miss = null;
    for (int left = RATE_TRIALS; left > 0 && beyond > met && scheduler.hasTimeFor(1); left--) {
      boolean close = beyond / met < RATE_RESOLUTION;
      if (close && miss != null) {
        break;
      }
      double rate = miss == null && (close || left == 1) ? beyond : Math.sqrt(met * beyond);
      Trial trial = scheduler.run(TrialPlan.Purpose.RATE_LIMIT, sizing, goal.traffic().at(rate), 1);
      if (trial.met()) {
        met = rate;
      } else {
        beyond = rate;
        miss = trial.isVoid() && miss != null && !miss.isVoid() ? miss : trial;
      }
    }
    return new Recommendation.RateLimit(met, miss);
  }

  private @Nullable Integer withoutHeadroom(int threads)
      throws InterruptedException, Obstacle.FoundException {
    if (goal.headroom() == 1) {
      return threads;
    }
    if (!scheduler.hasTimeFor(3)) {
      return null;
    }
    OptionalInt fewest =
        new SizeSearch(scheduler, model, TrialPlan.Purpose.NO_HEADROOM, goal.traffic(), 0)
            .fewestUpTo(threads);
    return fewest.isPresent() ? fewest.getAsInt() : null;
  }

  /**
   * Tries a size on each side of the chosen one, so that the page's curve shows where latency
   * levels off.
   */
  private void fillCurve(int chosen) throws InterruptedException, Obstacle.FoundException {
    SizeSearch curve =
        new SizeSearch(scheduler, model, TrialPlan.Purpose.CURVE, goal.withHeadroom(), 0);
    for (int threads : List.of(chosen * 3 / 4, chosen * 3 / 2 + 1)) {
      boolean tried =
          scheduler.trials().stream()
              .anyMatch(t -> t.threads() == threads && t.rate() == goal.withHeadroom().rate());
      if (!tried && threads >= 1 && threads <= goal.maxThreads() && scheduler.hasTimeFor(1)) {
        curve.tryThreads(threads);
      }
    }
  }
}
