package dev.millrace.stress.soak;

import java.util.List;
import java.util.SplittableRandom;

/** How a task is submitted, and what its caller then does with the future. */
enum Route {
  EXECUTE,
  EXECUTE_DROPPABLE,
  /** In a future that the pool did not make. */
  EXECUTE_FUTURE,
  SUBMIT_UNWATCHED,
  SUBMIT_WATCHED,
  SUBMIT_DROPPABLE,
  /** Through {@code CompletableFuture.supplyAsync}. */
  STAGE,
  COMPLETABLE,
  COMPLETABLE_CANCELLED(Ending.CANCELLED),
  COMPLETABLE_TIMED_OUT(Ending.TIMED_OUT),
  COMPLETABLE_COMPLETED(Ending.OTHERS_RESULT);

  /** Which routes a round takes. */
  enum Mix {
    /** Only {@code execute}, which loads the queue hardest. */
    PLAIN,
    /** All that give no task up. */
    PATIENT,
    ALL
  }

  static final List<Route> GIVING_UP =
      List.of(COMPLETABLE_CANCELLED, COMPLETABLE_TIMED_OUT, COMPLETABLE_COMPLETED);

  private static final List<Route> PATIENT =
      List.of(values()).stream().filter(route -> !GIVING_UP.contains(route)).toList();

  /** Giving a task up may search the whole queue, so it is rare. */
  private static final int GIVE_UP_EVERY = 32;

  /** How its caller tries to end the future, or null if it leaves that to the pool. */
  final Ending givenUpAs;

  Route() {
    this(null);
  }

  Route(Ending givenUpAs) {
    this.givenUpAs = givenUpAs;
  }

  static Route draw(RoundPlan plan, SplittableRandom random) {
    if (plan.mix() == Mix.ALL && random.nextInt(GIVE_UP_EVERY) == 0) {
      return GIVING_UP.get(random.nextInt(GIVING_UP.size()));
    }
    Route route = plan.mix() == Mix.PLAIN ? EXECUTE : PATIENT.get(random.nextInt(PATIENT.size()));
    // A discard leaves no trace of a plain task, so the ledger could not tell it from a loss.
    return route == EXECUTE && plan.overflow().discards() ? EXECUTE_FUTURE : route;
  }

  boolean isDroppable() {
    return this == EXECUTE_DROPPABLE || this == SUBMIT_DROPPABLE;
  }

  boolean isCompletable() {
    return this == COMPLETABLE || givenUpAs != null;
  }

  boolean asksToBeTold() {
    return isDroppable() || isCompletable();
  }

  boolean mayExpire() {
    return asksToBeTold() || this == SUBMIT_WATCHED;
  }
}
