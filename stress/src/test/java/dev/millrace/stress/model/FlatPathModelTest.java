package dev.millrace.stress.model;

import static dev.millrace.stress.model.Race.explore;
import static dev.millrace.stress.model.Race.require;

import dev.millrace.MillraceQueue;
import dev.millrace.TestQueues;
import dev.millrace.queue.Standby;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/**
 * Each value that the flat path caches, against the event that outdates it. {@link EngineModelTest}
 * races a flat submit against a shutdown and against an expiring worker.
 */
@Tag("model")
@Tag("slow")
class FlatPathModelTest {
  @Test
  void noTaskGetsInBehindAShrink() {
    explore(
        race -> {
          CheckedPool pool = withOneQueuedTask(race);
          AtomicInteger sizeAfterShrink = new AtomicInteger();
          Race.Body shrink =
              () -> {
                queueOf(pool).setCapacity(1);
                sizeAfterShrink.set(queueOf(pool).size());
              };
          race.run(() -> pool.execute(() -> {}), shrink)
              .then(() -> require(queueOf(pool).size() == sizeAfterShrink.get(), "none got in"));
        });
  }

  @Test
  void roomThatOpensAfterAShrinkAdmitsOneTask() {
    explore(
        race -> {
          CheckedPool pool = withOneQueuedTask(race);
          Race.Body shrinkAndRefill =
              () -> {
                queueOf(pool).setCapacity(1);
                queueOf(pool).remove();
                pool.execute(() -> {});
              };
          race.run(() -> pool.execute(() -> {}), shrinkAndRefill)
              .then(() -> require(queueOf(pool).size() == 1, "the queue is at its new bound"));
        });
  }

  @Test
  void whoeverHasSeenTheShutdownIsRejected() {
    explore(
        race -> {
          CheckedPool pool = withOneQueuedTask(race);
          Race.Body submit =
              () -> {
                if (pool.isShutdown()) {
                  pool.execute(() -> {});
                }
              };
          race.run(pool::shutdown, submit)
              .then(() -> require(queueOf(pool).size() == 1, "the late task was rejected"));
        });
  }

  @Test
  void aBusyWorkerAboveALoweredMaximumTakesNoFurtherTask() {
    explore(
        race -> {
          CheckedPool pool = new CheckedPool(race, 2, 2);
          AtomicBoolean lowered = new AtomicBoolean();
          AtomicInteger workersAtLastTask = new AtomicInteger();
          pool.execute(
              () -> {
                while (!lowered.get()) {}
              });
          pool.execute(() -> {});
          pool.execute(() -> workersAtLastTask.set(pool.getPoolSize()));
          Race.Body lower =
              () -> {
                pool.setCorePoolSize(1);
                pool.setMaximumPoolSize(1);
                lowered.set(true);
                pool.shutdown();
              };
          race.run(pool::runWorkers, lower)
              .then(() -> require(workersAtLastTask.get() == 1, "the surplus worker had left"));
        });
  }

  @Test
  void aTaskThatArrivesWhileOneWorkerNapsReachesAnotherThatSleeps() {
    explore(
        race -> {
          CheckedPool pool = new CheckedPool(race, 1, 1);
          pool.prestartCoreThread();
          race.run(
                  pool::runWorkers,
                  () -> Standby.napOnce(TestQueues.inside(pool.getQueue())),
                  () -> pool.execute(pool::shutdown))
              .then(pool::requireTerminatedOnce);
        });
  }

  @Test
  void twoBusyWorkersRunTheLastTaskOnce() {
    explore(
        race -> {
          CheckedPool pool = new CheckedPool(race, 2, 2);
          pool.allowRecheckAfterShutdown();
          AtomicInteger runs = new AtomicInteger();
          pool.execute(() -> {});
          pool.execute(() -> {});
          pool.execute(runs::incrementAndGet);
          pool.shutdown();
          race.run(pool::runWorkers, pool::runWorkers)
              .then(
                  () -> {
                    pool.requireTerminatedOnce();
                    require(runs.get() == 1, "the task ran once");
                  });
        });
  }

  @Test
  void roomThatABusyWorkerMakesReachesAWaitingProducer() {
    explore(
        race -> {
          CheckedPool pool = new CheckedPool(race, 1, 1);
          for (int i = 0; i < 3; i++) {
            pool.execute(() -> {});
          }
          race.run(() -> pool.getQueue().put(pool::shutdown), pool::runWorkers)
              .then(pool::requireTerminatedOnce);
        });
  }

  /** Returns a pool with room for one more task, whose worker never runs. */
  private static CheckedPool withOneQueuedTask(Race race) {
    CheckedPool pool = new CheckedPool(race, 1, 1);
    pool.setRejectedExecutionHandler((task, source) -> {});
    pool.prestartCoreThread();
    pool.execute(() -> {});
    return pool;
  }

  private static MillraceQueue<Runnable> queueOf(CheckedPool pool) {
    return (MillraceQueue<Runnable>) pool.getQueue();
  }
}
