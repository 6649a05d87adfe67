package dev.millrace.stress.model;

import static dev.millrace.stress.model.Race.explore;
import static dev.millrace.stress.model.Race.require;

import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** A forecast that is kept must not refuse a task for which a worker has since become free. */
@Tag("model")
@Tag("slow")
class ForecastModelTest {
  @Test
  void aWorkerThatHasEndedItsTaskIsFree() {
    refusesAndThenAccepts(
        steps -> {
          steps.pool.afterTask = steps::awaitAcceptance;
          steps.pool.submitOverdue(steps::awaitRefusal);
        });
  }

  @Test
  void aWorkerThatHasShownItsResultIsFree() {
    refusesAndThenAccepts(
        steps -> {
          steps.pool.afterBody = steps::awaitAcceptance;
          Future<?> unused = steps.pool.submitOverdueCompletable(steps::awaitRefusal);
        });
  }

  @Test
  void soIsOneWhoseFutureThePoolDidNotMake() {
    refusesAndThenAccepts(
        steps -> {
          steps.pool.afterBody = steps::awaitAcceptance;
          steps.pool.submitOverdue(new FutureTask<>(steps::awaitRefusal));
        });
  }

  @Test
  void aNewWorkerIsFreeBeforeItHasReachedTheQueue() {
    refusesAndThenAccepts(
        steps ->
            steps.pool.submitOverdue(
                () -> {
                  steps.awaitRefusal();
                  steps.pool.engine.changeLimits(limits -> limits.withMax(2).withCore(2));
                  steps.pool.engine.prestartCoreThread();
                  steps.awaitAcceptance();
                }));
  }

  /** A failure is counted after the worker has ended the watch, and before the result shows. */
  @Test
  void aForecastThatIsMadeJustBeforeAResultFindsTheWorkerFree() {
    explore(
        race -> {
          Steps steps = new Steps(race);
          steps.pool.whenTaskFails = steps::awaitAcceptance;
          Future<?> unused =
              steps.pool.submitOverdueCompletable(
                  () -> {
                    throw new CheckedPool.Fault();
                  });
          race.run(steps.pool.threads::runWorkers, steps::submitAccepted)
              .then(steps::requireBothRun);
        });
  }

  private static void refusesAndThenAccepts(Consumer<Steps> setUp) {
    explore(
        race -> {
          Steps steps = new Steps(race);
          setUp.accept(steps);
          Race.Body caller =
              () -> {
                steps.submitRefused();
                steps.submitAccepted();
              };
          race.run(steps.pool.threads::runWorkers, caller).then(steps::requireBothRun);
        });
  }

  /** Holds the worker where it has hung, and where it has just become free. */
  private static final class Steps {
    final SteeredEngine pool;
    private final AtomicInteger step = new AtomicInteger();

    Steps(Race race) {
      pool = SteeredEngine.predicting(race);
    }

    int awaitRefusal() {
      holdAt(1);
      return 0;
    }

    void awaitAcceptance() {
      holdAt(3);
    }

    void submitRefused() {
      require(!submitAt(1), "the hang is noticed");
    }

    void submitAccepted() {
      require(submitAt(3), "the worker counts as free");
    }

    void requireBothRun() {
      pool.threads.runWorkers();
      require(pool.engine.workers().completed() == 2, "both tasks ran");
    }

    private void holdAt(int place) {
      step.accumulateAndGet(place, Math::max);
      while (step.get() == place) {}
    }

    private boolean submitAt(int place) {
      while (step.get() < place) {}
      boolean accepted = pool.tryAdmit(System.nanoTime(), () -> {});
      step.set(place + 1);
      return accepted;
    }
  }
}
