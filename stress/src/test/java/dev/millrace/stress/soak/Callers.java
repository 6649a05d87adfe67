package dev.millrace.stress.soak;

import dev.millrace.policy.DropReason;
import dev.millrace.stress.soak.Ledger.Fate;
import dev.millrace.task.PoolFuture;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Future;
import java.util.stream.Stream;

/**
 * The callers' side of a round. A drop shows only in what a caller learns, so this enters those
 * fates in the ledger. At the end it checks that each caller has learnt the truth.
 *
 * <p>Any thread may add a task. The rest is for the round's own thread, while none submits.
 */
final class Callers {
  private final RoundPlan plan;
  private final Ledger ledger;
  private final Queue<SoakTask> waiting = new ConcurrentLinkedQueue<>();
  private final List<SoakTask> answered = new ArrayList<>();

  Callers(RoundPlan plan, Ledger ledger) {
    this.plan = plan;
    this.ledger = ledger;
  }

  void add(SoakTask task) {
    waiting.add(task);
  }

  /** Whether each task has met its fate, or has been given up and so may never meet another. */
  boolean areAllAnswered() {
    while (!waiting.isEmpty()) {
      SoakTask task = waiting.element();
      if (!hasFate(task) && !isGivenUp(task)) {
        return false;
      }
      answered.add(waiting.remove());
    }
    return true;
  }

  /** Whether no time-out is still at work. It strikes on a thread that the round cannot join. */
  boolean haveTimedOut() {
    return tasks()
        .filter(task -> task.route == Route.COMPLETABLE_TIMED_OUT && task.future() != null)
        .allMatch(task -> task.future().isDone());
  }

  /** Enters the last fates, and whatever disagrees with a fate. The pool must have terminated. */
  void audit() {
    tasks().forEach(this::audit);
  }

  Stream<SoakTask> tasks() {
    return Stream.concat(answered.stream(), waiting.stream());
  }

  /** Reads the notice first: whoever takes a task back enters that before the pool tells it. */
  private boolean hasFate(SoakTask task) {
    Fate noticed = noticedFate(task);
    if (noticed != null && ledger.fateOf(task.id) == null) {
      task.settle(noticed);
    }
    return ledger.fateOf(task.id) != null;
  }

  private Fate noticedFate(SoakTask task) {
    if (task.route.asksToBeTold()) {
      Ending notice = noticeOf(task);
      if (notice == Ending.DROPPED_AS_EXPIRED) {
        return Fate.EXPIRED;
      }
      return noticesOf(Fate.DISCARDED).contains(notice) ? Fate.DISCARDED : null;
    }
    // Asking the future itself would make it a watched one.
    if (task.future() == null || !PoolFuture.seemsCancelled(task.future())) {
      return null;
    }
    if (!plan.overflow().discards()) {
      return Fate.EXPIRED;
    }
    return task.route.mayExpire() && plan.expires() ? Fate.EXPIRED_OR_DISCARDED : Fate.DISCARDED;
  }

  private static Ending noticeOf(SoakTask task) {
    DropReason told = task.told();
    if (told != null) {
      return Ending.ofDrop(told);
    }
    Future<?> future = task.future();
    return task.route.isCompletable() && future != null
        ? Ending.of(future, task.id)
        : Ending.PENDING;
  }

  private static boolean isGivenUp(SoakTask task) {
    return task.route.givenUpAs != null && noticeOf(task) == task.route.givenUpAs;
  }

  private void audit(SoakTask task) {
    if (!hasFate(task)) {
      if (!isGivenUp(task)) {
        return; // The ledger reports it.
      }
      task.settle(Fate.GIVEN_UP);
    }
    Fate fate = ledger.fateOf(task.id);
    if (!mayMeet(task.route, fate)) {
      complain(task, fate, "which this round does not allow");
    }
    if (fate != Fate.GIVEN_UP && task.wasStarted() != (fate == Fate.RAN)) {
      complain(task, fate, "which disagrees with what beforeExecute saw");
    }
    if (task.route.isDroppable() && !wasToldTheTruth(task, fate)) {
      complain(task, fate, "but was told " + task.told());
    }
    Ending ending = task.future() == null ? null : Ending.of(task.future(), task.id);
    if (ending != null && ending != task.route.givenUpAs && !endings(task, fate).contains(ending)) {
      complain(task, fate, "but its future is " + ending);
    }
  }

  private boolean mayMeet(Route route, Fate fate) {
    return switch (fate) {
      case EXPIRED -> plan.expires() && route.mayExpire();
      case DISCARDED -> plan.overflow().discards() && route != Route.STAGE;
      case REJECTED -> !plan.overflow().discards() || route == Route.STAGE;
      default -> true;
    };
  }

  private static boolean wasToldTheTruth(SoakTask task, Fate fate) {
    Set<Ending> notices = noticesOf(fate);
    return task.told() == null ? notices.isEmpty() : notices.contains(Ending.ofDrop(task.told()));
  }

  /** Returns how the future may end, unless its caller ends it first. */
  private static Set<Ending> endings(SoakTask task, Fate fate) {
    if (fate == Fate.RAN && task.fault == SoakTask.Fault.THROWS) {
      return Set.of(Ending.PLANTED_FAILURE);
    }
    if (fate == Fate.RAN || task.route == Route.STAGE) {
      return Set.of(Ending.RESULT);
    }
    Set<Ending> notices = noticesOf(fate);
    return task.route.isCompletable() && !notices.isEmpty() ? notices : Set.of(Ending.CANCELLED);
  }

  /** Returns what the pool may say to a task that asks to be told. It must say one of them. */
  private static Set<Ending> noticesOf(Fate fate) {
    return switch (fate) {
      case EXPIRED -> Set.of(Ending.DROPPED_AS_EXPIRED);
      case VETOED -> Set.of(Ending.DROPPED_AS_DISCARDED);
      case DISCARDED -> Set.of(Ending.DROPPED_AS_DISCARDED, Ending.DROPPED_AT_SHUTDOWN);
      case RETURNED, UNSTARTED -> Set.of(Ending.DROPPED_AT_SHUTDOWN);
      default -> Set.of();
    };
  }

  private void complain(SoakTask task, Fate fate, String why) {
    ledger.complain(task.id, "by " + task.route + " was " + fate + ", " + why);
  }
}
