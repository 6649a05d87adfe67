package dev.millrace.stress.model;

import static dev.millrace.stress.model.Race.explore;
import static dev.millrace.stress.model.Race.require;

import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** A forecast that is kept must not refuse a task for which a worker has since become free. */
@Tag("model")
class ForecastModelTest {
  @Test
  void aWorkerThatHasEndedItsTaskIsFree() {
    explore(
        race -> {
          SteeredEngine pool = SteeredEngine.predicting(race);
          AtomicInteger step = new AtomicInteger();
          pool.submitOverdue(() -> hangUntilAnswer(step));
          Race.Body caller =
              () -> {
                meetRefusal(pool, step);
                while (pool.engine.workers().completed() == 0) {}
                pool.submit(() -> {});
              };
          race.run(pool.threads::runWorkers, caller).then(() -> requireBothRun(pool));
        });
  }

  @Test
  void aWorkerThatHasShownItsResultIsFree() {
    explore(
        race -> {
          SteeredEngine pool = SteeredEngine.predicting(race);
          AtomicInteger step = new AtomicInteger();
          Future<?> first = pool.submitOverdueCompletable(() -> hangUntilAnswer(step));
          Race.Body caller =
              () -> {
                meetRefusal(pool, step);
                while (!first.isDone()) {}
                pool.submit(() -> {});
              };
          race.run(pool.threads::runWorkers, caller).then(() -> requireBothRun(pool));
        });
  }

  /** A failure is counted after the worker has ended the watch, and before the result shows. */
  @Test
  void aForecastThatIsMadeJustBeforeAResultFindsTheWorkerFree() {
    explore(
        race -> {
          SteeredEngine pool = SteeredEngine.predicting(race);
          AtomicInteger step = new AtomicInteger();
          pool.whenTaskFails = () -> hangUntilAnswer(step);
          Future<?> unused =
              pool.submitOverdueCompletable(
                  () -> {
                    throw new CheckedPool.Fault();
                  });
          Race.Body caller =
              () -> {
                while (step.get() < 1) {}
                boolean accepted = pool.tryAdmit(System.nanoTime(), () -> {});
                step.set(2);
                require(accepted, "the worker counted as free");
              };
          race.run(pool.threads::runWorkers, caller).then(() -> requireBothRun(pool));
        });
  }

  private static int hangUntilAnswer(AtomicInteger step) {
    step.set(1);
    while (step.get() < 2) {}
    return 0;
  }

  private static void meetRefusal(SteeredEngine pool, AtomicInteger step) {
    while (step.get() < 1) {}
    require(!pool.tryAdmit(System.nanoTime(), () -> {}), "the hang is noticed");
    step.set(2);
  }

  private static void requireBothRun(SteeredEngine pool) {
    pool.threads.runWorkers();
    require(pool.engine.workers().completed() == 2, "both tasks ran");
  }
}
