package dev.millrace.stress.model;

import static dev.millrace.stress.model.Race.explore;
import static dev.millrace.stress.model.Race.require;

import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The engine, with the checker choosing the schedule of submitters and workers alike. */
@Tag("model")
@Tag("slow")
class EngineModelTest {
  @Test
  void tasksSubmittedAsTheLastWorkerExpiresAreRun() {
    explore(
        race -> {
          CheckedPool pool = new CheckedPool(race, 1, 1);
          pool.allowCoreThreadTimeOut(true);
          pool.prestartCoreThread();
          Race.Body submit = () -> pool.execute(() -> {});
          race.run(pool::runWorkers, submit, submit)
              .then(
                  () -> {
                    pool.runWorkers();
                    require(pool.getCompletedTaskCount() == 2, "both tasks ran");
                    require(pool.getLargestPoolSize() == 1, "the pool kept to its maximum");
                  });
        });
  }

  @Test
  void aRefusedThreadStrandsNoTask() {
    explore(
        race -> {
          CheckedPool pool = new CheckedPool(race, 0, 1);
          pool.refuseOneThread();
          Race.Body submit = () -> pool.execute(() -> {});
          race.run(submit, submit)
              .then(
                  () -> {
                    pool.runWorkers();
                    require(pool.getCompletedTaskCount() == 2, "both tasks ran");
                  });
        });
  }

  @Test
  void aTaskThatRacesShutdownIsRunOrRejected() {
    raceSubmitAgainst(ThreadPoolExecutor::shutdown);
  }

  @Test
  void aTaskThatRacesShutdownNowIsRunReturnedOrRejected() {
    raceSubmitAgainst(pool -> pool.shutdownNow().forEach(Runnable::run));
  }

  @Test
  void shutdownNeverInterruptsATaskThatIsStarting() {
    raceStartAgainst(ThreadPoolExecutor::shutdown, false);
  }

  @Test
  void shutdownNowInterruptsATaskThatIsStarting() {
    raceStartAgainst(ThreadPoolExecutor::shutdownNow, true);
  }

  @Test
  void twoWorkersAndTheLastTaskEndInOneTermination() {
    explore(
        race -> {
          CheckedPool pool = new CheckedPool(race, 2, 2);
          pool.prestartAllCoreThreads();
          pool.execute(() -> {});
          race.run(pool::runWorkers, pool::runWorkers, pool::shutdown)
              .then(
                  () -> {
                    pool.requireTerminatedOnce();
                    require(pool.getCompletedTaskCount() == 1, "the task ran");
                  });
        });
  }

  @Test
  void racingShutdownsEndInOneTermination() {
    explore(
        race -> {
          CheckedPool pool = new CheckedPool(race, 1, 1);
          pool.execute(() -> {});
          race.run(pool::runWorkers, pool::shutdown, pool::shutdownNow)
              .then(pool::requireTerminatedOnce);
        });
  }

  @Test
  void racingShutdownsOfAPoolWithNoWorkerEndInOneTermination() {
    explore(
        race -> {
          CheckedPool pool = new CheckedPool(race, 1, 1);
          race.run(pool::shutdown, pool::shutdown).then(pool::requireTerminatedOnce);
        });
  }

  @Test
  void aWorkerThatIsKilledDuringShutdownLeavesNoTaskBehind() {
    explore(
        race -> {
          CheckedPool pool = new CheckedPool(race, 1, 1);
          pool.execute(
              () -> {
                throw new CheckedPool.Fault();
              });
          pool.execute(() -> {});
          race.run(pool::runWorkers, pool::shutdown)
              .then(
                  () -> {
                    pool.requireTerminatedOnce();
                    require(pool.getCompletedTaskCount() == 2, "both tasks ran");
                  });
        });
  }

  @Test
  void aKilledWorkerThatGetsNoSuccessorLetsThePoolTerminate() {
    explore(
        race -> {
          CheckedPool pool = new CheckedPool(race, 1, 1);
          pool.execute(
              () -> {
                throw new CheckedPool.Fault();
              });
          pool.refuseOneThread();
          race.run(pool::runWorkers, pool::shutdown).then(pool::requireTerminatedOnce);
        });
  }

  @Test
  void loweringTheCoreSizeReachesAWorkerThatIsAboutToWait() {
    explore(
        race -> {
          CheckedPool pool = new CheckedPool(race, 1, 1);
          pool.prestartCoreThread();
          race.run(pool::runWorkers, () -> pool.setCorePoolSize(0))
              .then(() -> require(pool.getPoolSize() == 0, "the worker expired"));
        });
  }

  /** Running whatever is handed back makes the three fates add up to exactly one run. */
  private static void raceSubmitAgainst(Consumer<CheckedPool> shutDown) {
    explore(
        race -> {
          CheckedPool pool = new CheckedPool(race, 1, 1);
          // A worker may wait for a late task that is then withdrawn, after its wake-up interrupt.
          pool.allowRecheckAfterShutdown();
          pool.setRejectedExecutionHandler((task, source) -> task.run());
          pool.prestartCoreThread();
          AtomicInteger runs = new AtomicInteger();
          race.run(
                  pool::runWorkers,
                  () -> pool.execute(runs::incrementAndGet),
                  () -> shutDown.accept(pool))
              .then(
                  () -> {
                    pool.requireTerminatedOnce();
                    require(runs.get() == 1, "the task had one fate");
                  });
        });
  }

  /** The task lasts until the shutdown call has returned, and then looks at its interrupt. */
  private static void raceStartAgainst(Consumer<CheckedPool> shutDown, boolean interrupts) {
    explore(
        race -> {
          CheckedPool pool = new CheckedPool(race, 1, 1);
          pool.prestartCoreThread();
          AtomicBoolean returned = new AtomicBoolean();
          Runnable task =
              () -> {
                while (!returned.get()) {}
                require(Thread.interrupted() == interrupts, "interrupted is " + interrupts);
              };
          race.run(
                  pool::runWorkers,
                  () -> {
                    pool.execute(task);
                    shutDown.accept(pool);
                    returned.set(true);
                  })
              .then(pool::requireTerminatedOnce);
        });
  }
}
