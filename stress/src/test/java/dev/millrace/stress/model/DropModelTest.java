package dev.millrace.stress.model;

import static dev.millrace.stress.model.Race.explore;
import static dev.millrace.stress.model.Race.require;
import static java.util.concurrent.TimeUnit.DAYS;

import dev.millrace.MillraceExecutor;
import dev.millrace.MillraceScheduler;
import dev.millrace.PoolBuilder;
import dev.millrace.Rejections;
import dev.millrace.policy.DropReason;
import dev.millrace.policy.Droppable;
import dev.millrace.policy.Growth;
import dev.millrace.policy.TaskDroppedException;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The races between those who would answer a task's caller, under the checker's schedules. */
@Tag("model")
@Tag("slow")
class DropModelTest {
  /** It dwarfs the difference between the real clock, in the set-up, and the checker's. */
  private static final long DISTANT_DAYS = 10_000;

  private enum Outcome {
    PENDING,
    RAN,
    CANCELLED,
    COMPLETED,
    EXPIRED,
    OTHER
  }

  /** A time-out goes the same way as a completion. */
  private enum GiveUp {
    CANCEL(Outcome.CANCELLED),
    COMPLETE(Outcome.COMPLETED);

    final Outcome outcome;

    GiveUp(Outcome outcome) {
      this.outcome = outcome;
    }

    boolean applyTo(CompletableFuture<Outcome> result) {
      return this == CANCEL ? result.cancel(false) : result.complete(outcome);
    }
  }

  @ParameterizedTest
  @EnumSource
  void aTaskThatIsGivenUpAsItStartsHasOneOutcomeAndFreesOnePlace(GiveUp giveUp) {
    explore(
        race -> {
          CheckedPool pool = CheckedPool.built(race, oneWorker(1).growth(Growth.THREADS_FIRST));
          AtomicInteger runs = new AtomicInteger();
          AtomicBoolean won = new AtomicBoolean();
          pool.prestartCoreThread();
          CompletableFuture<Outcome> result =
              pool.submitCompletable(
                  () -> {
                    runs.incrementAndGet();
                    return Outcome.RAN;
                  });
          race.run(pool::runWorkers, () -> won.set(giveUp.applyTo(result)))
              .then(
                  () -> {
                    Outcome expected = won.get() ? giveUp.outcome : Outcome.RAN;
                    require(outcomeOf(result) == expected, "the result is the winner's");
                    require(runs.get() == 1 || (runs.get() == 0 && won.get()), "it had one fate");
                    int places = 0;
                    while (pool.getQueue().offer(() -> {})) {
                      places++;
                    }
                    require(places == 2, "there is room for one to run and one to wait");
                  });
        });
  }

  @ParameterizedTest
  @EnumSource
  void aTaskThatIsGivenUpAsItExpiresHasOneOutcomeAndFreesOnePlace(GiveUp giveUp) {
    for (boolean byWorker : new boolean[] {true, false}) {
      explore(
          race -> {
            SteeredEngine pool = SteeredEngine.expiring(race);
            AtomicBoolean won = new AtomicBoolean();
            pool.engine.prestartCoreThread();
            CompletableFuture<Outcome> result = pool.submitOverdueCompletable(() -> Outcome.RAN);
            race.run(
                    byWorker ? pool.threads::runWorkers : pool::check,
                    () -> won.set(giveUp.applyTo(result)))
                .then(
                    () -> {
                      Outcome expected = won.get() ? giveUp.outcome : Outcome.EXPIRED;
                      require(outcomeOf(result) == expected, "the result is the winner's");
                      require(won.get() || pool.figures().expired() == 1, "its expiry was counted");
                      require(pool.engine.workers().completed() == 0, "it did not run");
                      int places = 0;
                      while (pool.tryAdmit(System.nanoTime(), () -> {})) {
                        places++;
                      }
                      require(places == 3, "there is room for one to run and two to wait");
                    });
          });
    }
  }

  /** The timer stays queued while it is run, so the queue does not decide the race. */
  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aTimerThatAShutdownDropsAsItStartsIsRunOrTold(boolean callable) {
    for (boolean abrupt : new boolean[] {true, false}) {
      explore(
          race -> {
            MillraceScheduler scheduler =
                MillraceScheduler.builder("checked")
                    .threads(1)
                    .queueCapacity(1)
                    .threadFactory(worker -> null)
                    .build();
            scheduler.setExecuteExistingDelayedTasksAfterShutdownPolicy(abrupt);
            Reply reply = new Reply(() -> {});
            Future<?> timer =
                callable
                    ? scheduler.schedule((Callable<?>) reply, DISTANT_DAYS, DAYS)
                    : scheduler.schedule((Runnable) reply, DISTANT_DAYS, DAYS);
            race.run(((Runnable) timer)::run, abrupt ? scheduler::shutdownNow : scheduler::shutdown)
                .then(
                    () -> {
                      require(reply.answers.get() == 1, "it was run or told, once");
                      require(timer.isDone(), "its future has ended");
                      require(scheduler.isTerminated(), "the scheduler terminated");
                    });
          });
    }
  }

  /** If the worker takes the head from under the eviction, the stage is the oldest task. */
  @Test
  void anEvictionThatRacesAWorkerNeverDropsAStage() {
    explore(
        race -> {
          CheckedPool pool =
              CheckedPool.built(race, oneWorker(2).rejection(Rejections.discardOldest()));
          AtomicBoolean submitted = new AtomicBoolean();
          Reply head =
              new Reply(
                  () -> {
                    while (!submitted.get()) {}
                  });
          Reply newest = new Reply(() -> {});
          pool.prestartCoreThread();
          pool.execute(head);
          CompletableFuture<Outcome> stage = CompletableFuture.supplyAsync(() -> Outcome.RAN, pool);
          race.run(
                  () -> {
                    pool.execute(newest);
                    submitted.set(true);
                  },
                  pool::runWorkers)
              .then(
                  () -> {
                    pool.runWorkers();
                    require(outcomeOf(stage) == Outcome.RAN, "the stage ran");
                    require(head.answers.get() == 1, "the head was run or told, once");
                    require(newest.answers.get() == 1, "the new task was run or told, once");
                  });
        });
  }

  private static Outcome outcomeOf(CompletableFuture<Outcome> result) {
    return result.exceptionally(DropModelTest::outcomeOfFailure).getNow(Outcome.PENDING);
  }

  private static Outcome outcomeOfFailure(Throwable failure) {
    if (failure instanceof CancellationException) {
      return Outcome.CANCELLED;
    }
    return failure.getCause() instanceof TaskDroppedException dropped
            && dropped.reason() == DropReason.EXPIRED
        ? Outcome.EXPIRED
        : Outcome.OTHER;
  }

  private static PoolBuilder oneWorker(int capacity) {
    return MillraceExecutor.builder("checked").threads(1).queueCapacity(capacity).coreTimeOut(true);
  }

  /** Counts a run and a notice alike. */
  private static final class Reply implements Runnable, Callable<Outcome>, Droppable {
    final AtomicInteger answers = new AtomicInteger();
    private final Runnable body;

    Reply(Runnable body) {
      this.body = body;
    }

    @Override
    public void run() {
      answers.incrementAndGet();
      body.run();
    }

    @Override
    public Outcome call() {
      run();
      return Outcome.RAN;
    }

    @Override
    public void dropped(DropReason reason) {
      answers.incrementAndGet();
    }
  }
}
