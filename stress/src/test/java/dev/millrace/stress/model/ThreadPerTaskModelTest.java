package dev.millrace.stress.model;

import static dev.millrace.stress.model.Race.explore;
import static dev.millrace.stress.model.Race.require;

import dev.millrace.MillraceExecutor;
import dev.millrace.PoolBuilder;
import dev.millrace.Rejections;
import dev.millrace.TestQueues;
import java.time.Duration;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The races of {@code virtualThreads}, whose engine works with any threads. */
@Tag("model")
@Tag("slow")
class ThreadPerTaskModelTest {
  private static PoolBuilder builder(int threads) {
    return TestQueues.threadPerTask(
        MillraceExecutor.builder("checked").threads(threads).queueCapacity(9));
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aTaskThatComesAsTheLastWorkerLeavesGetsANewThread(boolean keyed) {
    explore(
        race -> {
          CheckedPool pool = CheckedPool.built(race, keyed ? builder(1).perKey(1, 9) : builder(1));
          Executor way = keyed ? pool.forKey(KeysModelTest.KEY) : pool;
          way.execute(() -> {});
          race.run(pool::runWorkers, () -> way.execute(() -> {}))
              .then(
                  () -> {
                    pool.runWorkers();
                    require(pool.getCompletedTaskCount() == 2, "both have run");
                    require(pool.threadsRun() >= 2, "each had a thread");
                    require(pool.getPoolSize() == 0, "no thread is left");
                  });
        });
  }

  @Test
  void shutdownNowMissesNoTaskWhileASlotIsPassedOn() {
    explore(
        race -> {
          CheckedPool pool = CheckedPool.built(race, builder(1));
          AtomicBoolean stopped = new AtomicBoolean();
          AtomicInteger fates = new AtomicInteger();
          pool.execute(() -> {});
          pool.execute(
              () -> {
                fates.incrementAndGet();
                require(
                    !stopped.get() || Thread.currentThread().isInterrupted(), "it is interrupted");
              });
          Race.Body stop =
              () -> {
                fates.addAndGet(pool.shutdownNow().size());
                stopped.set(true);
              };
          race.run(pool::runWorkers, stop)
              .then(
                  () -> {
                    pool.requireTerminatedOnce();
                    require(fates.get() == 1, "it ran or was returned");
                  });
        });
  }

  @Test
  void aWorkerThatWaitsForRoomIsNotTheLastOnceTheOtherHasMadeRoomAndLeft() {
    explore(
        race -> {
          CheckedPool pool =
              CheckedPool.built(
                  race,
                  builder(2).queueCapacity(1).rejection(Rejections.waitUpTo(Duration.ofDays(1))));
          pool.execute(() -> pool.execute(() -> {}));
          pool.execute(() -> {});
          pool.execute(() -> {});
          race.run(pool::runWorkers, pool::runWorkers)
              .then(
                  () -> {
                    pool.runWorkers();
                    require(pool.getCompletedTaskCount() == 4, "all have run");
                  });
        });
  }

  @Test
  void aWorkerWhoseSuccessorCannotStartStrandsNoTask() {
    explore(
        race -> {
          CheckedPool pool = CheckedPool.built(race, builder(1));
          pool.execute(() -> {});
          pool.execute(() -> {});
          pool.refuseOneThread();
          race.run(pool::runWorkers, pool::shutdown)
              .then(
                  () -> {
                    pool.requireTerminatedOnce();
                    require(pool.getCompletedTaskCount() == 2, "both have run");
                  });
        });
  }
}
