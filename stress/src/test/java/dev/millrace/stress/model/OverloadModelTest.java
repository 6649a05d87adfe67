package dev.millrace.stress.model;

import static dev.millrace.stress.model.Race.explore;
import static dev.millrace.stress.model.Race.require;

import dev.millrace.MillraceExecutor;
import dev.millrace.PoolBuilder;
import dev.millrace.Rejections;
import dev.millrace.policy.Growth;
import java.time.Duration;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Growth by load, hand-off, resizing and waiting for room, under the checker's schedules. */
@Tag("model")
@Tag("slow")
class OverloadModelTest {
  private static final Duration FOR_EVER = Duration.ofHours(1);

  @Test
  void racingSubmittersGetAThreadEachAndNoMore() {
    explore(
        race -> {
          CheckedPool pool = CheckedPool.built(race, pool(1, 3, 4).growth(Growth.THREADS_FIRST));
          pool.prestartCoreThread();
          Race.Body submit = () -> pool.execute(() -> {});
          race.run(submit, submit)
              .then(() -> require(pool.getPoolSize() == 2, "two tasks have two threads"));
        });
  }

  @Test
  void aTaskHandedToAnExpiringWorkerIsRun() {
    explore(
        race -> {
          CheckedPool pool = CheckedPool.built(race, pool(1, 1, 0).coreTimeOut(true));
          pool.prestartCoreThread();
          race.run(pool::runWorkers, () -> pool.execute(() -> {}))
              .then(
                  () -> {
                    pool.runWorkers();
                    require(pool.getCompletedTaskCount() == 1, "the task ran");
                  });
        });
  }

  /** A pool that took it for busy would reject the task at its maximum, and grow below it. */
  @ParameterizedTest
  @ValueSource(ints = {1, 2})
  void aSubmitAfterAGetFindsTheWorkerIdle(int max) {
    explore(
        race -> {
          CheckedPool pool = CheckedPool.built(race, pool(0, max, 0));
          Future<?> first = pool.submit(() -> {});
          race.run(
                  pool::runWorkers,
                  () -> {
                    while (!first.isDone()) {}
                    pool.execute(() -> {});
                  })
              .then(
                  () -> {
                    pool.runWorkers();
                    require(pool.getCompletedTaskCount() == 2, "both tasks ran");
                    require(pool.getLargestPoolSize() == 1, "no thread started beside it");
                  });
        });
  }

  @Test
  void aResizeAndASubmitLeaveNoTaskQueuedBelowTheMaximum() {
    explore(
        race -> {
          CheckedPool pool = CheckedPool.built(race, pool(1, 1, 4).growth(Growth.THREADS_FIRST));
          pool.execute(() -> {});
          race.run(() -> pool.execute(() -> {}), () -> pool.resize(pool.limits().withThreads(1, 2)))
              .then(() -> require(pool.getPoolSize() == 2, "two tasks have two threads"));
        });
  }

  @Test
  void atomicResizesAndASetterLoseNoUpdate() {
    explore(
        race -> {
          CheckedPool pool = CheckedPool.built(race, pool(1, 2, 1));
          Race.Body addRoom =
              () -> pool.resize(limits -> limits.withQueueCapacity(limits.queueCapacity() + 1));
          race.run(addRoom, addRoom, () -> pool.setCorePoolSize(2))
              .then(
                  () -> {
                    require(pool.limits().queueCapacity() == 3, "both resizes were applied");
                    require(pool.getCorePoolSize() == 2, "the setter's change was kept");
                  });
        });
  }

  @Test
  void aShutdownReachesASubmitterThatIsAboutToWait() {
    explore(
        race -> {
          CheckedPool pool = full(race, Growth.QUEUE_FIRST);
          AtomicBoolean accepted = new AtomicBoolean();
          race.run(() -> accepted.set(tryExecute(pool)), pool::shutdown)
              .then(() -> require(!accepted.get(), "a full pool accepted nothing"));
        });
  }

  @ParameterizedTest
  @EnumSource(Growth.class)
  void moreRoomReachesEverySubmitterThatIsAboutToWait(Growth growth) {
    explore(
        race -> {
          CheckedPool pool = full(race, growth);
          Race.Body submit = () -> pool.execute(() -> {});
          race.run(submit, submit, () -> pool.resize(pool.limits().withQueueCapacity(3)))
              .then(() -> require(pool.getQueue().size() == 3, "both got in"));
        });
  }

  @Test
  void aWaitingSubmitterThatRacesAShutdownIsRunOrRejected() {
    explore(
        race -> {
          CheckedPool pool =
              CheckedPool.built(race, pool(0, 1, 0).rejection(Rejections.waitUpTo(FOR_EVER)));
          pool.execute(() -> {});
          AtomicBoolean accepted = new AtomicBoolean();
          race.run(pool::runWorkers, () -> accepted.set(tryExecute(pool)), pool::shutdown)
              .then(
                  () -> {
                    pool.requireTerminatedOnce();
                    require(
                        pool.getCompletedTaskCount() == (accepted.get() ? 2 : 1),
                        "it had one fate");
                  });
        });
  }

  @Test
  void aResizeRefusesNothingThatBothLimitsAccept() {
    explore(
        race -> {
          CheckedPool pool = CheckedPool.built(race, pool(1, 3, 1).growth(Growth.THREADS_FIRST));
          pool.execute(() -> {});
          pool.execute(() -> {});
          race.run(
                  () -> pool.execute(() -> {}),
                  () -> pool.resize(pool.limits().withThreads(1, 1).withQueueCapacity(3)))
              .then(() -> require(pool.getTaskCount() == 3, "the task was accepted"));
        });
  }

  @ParameterizedTest
  @EnumSource(Growth.class)
  void aCancelReachesASubmitterThatIsAboutToWait(Growth growth) {
    explore(
        race -> {
          CheckedPool pool = full(race, growth);
          pool.resize(pool.limits().withQueueCapacity(2));
          Future<?> behindTheHead = pool.submit(() -> {});
          race.run(() -> pool.execute(() -> {}), () -> behindTheHead.cancel(false))
              .then(() -> require(!pool.remove((Runnable) behindTheHead), "its place was taken"));
        });
  }

  @Test
  void racingSubmittersBothGetThePlacesOfCancelledTasks() {
    explore(
        race -> {
          CheckedPool pool = CheckedPool.built(race, pool(1, 1, 3));
          Race.Body submit = () -> pool.execute(() -> {});
          pool.execute(() -> {});
          pool.execute(() -> {});
          pool.submit(() -> {}).cancel(false);
          pool.submit(() -> {}).cancel(false);
          race.run(submit, submit).then(() -> require(pool.getQueue().size() == 3, "both got in"));
        });
  }

  /** Its one worker has been started, and never runs. */
  private static CheckedPool full(Race race, Growth growth) {
    CheckedPool pool =
        CheckedPool.built(
            race, pool(1, 1, 1).growth(growth).rejection(Rejections.waitUpTo(FOR_EVER)));
    pool.execute(() -> {});
    pool.execute(() -> {});
    return pool;
  }

  private static boolean tryExecute(Executor pool) {
    try {
      pool.execute(() -> {});
      return true;
    } catch (RejectedExecutionException e) {
      return false;
    }
  }

  private static PoolBuilder pool(int core, int max, int capacity) {
    return MillraceExecutor.builder("checked").threads(core, max).queueCapacity(capacity);
  }
}
