package dev.millrace.stress.model;

import static dev.millrace.stress.model.Race.explore;
import static dev.millrace.stress.model.Race.require;
import static java.util.concurrent.TimeUnit.DAYS;

import dev.millrace.Rejections;
import dev.millrace.engine.Phase;
import dev.millrace.task.QueuedTask;
import java.util.concurrent.FutureTask;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/**
 * The races between expiry, interrupts, cancellation and shutdown, under the checker's schedules.
 */
@Tag("model")
class TimeBoundsModelTest {
  @Test
  void aTaskExpiresOnceWhetherAWorkerOrTheWatcherFindsIt() {
    explore(
        race -> {
          SteeredEngine pool = SteeredEngine.expiring(race);
          FutureTask<Integer> late = new FutureTask<>(() -> 1);
          pool.engine.prestartCoreThread();
          pool.submitOverdue(late);
          race.run(pool.threads::runWorkers, pool::check)
              .then(
                  () -> {
                    require(late.isCancelled(), "it was cancelled");
                    require(pool.engine.workers().completed() == 0, "it did not run");
                    require(pool.figures().expired() == 1, "it was counted once");
                    for (int place = 0; place < 3; place++) {
                      pool.submit(() -> {});
                    }
                  });
        });
  }

  @Test
  void aTaskThatShutdownNowReturnsHasNotExpired() {
    explore(
        race -> {
          SteeredEngine pool = SteeredEngine.expiring(race);
          FutureTask<Integer> late = new FutureTask<>(() -> 1);
          AtomicInteger returned = new AtomicInteger();
          pool.submit(() -> {});
          pool.submitOverdue(late);
          race.run(pool::check, () -> returned.set(pool.engine.shutdownNow().size()))
              .then(
                  () -> {
                    require(returned.get() == (late.isCancelled() ? 0 : 1), "it had one fate");
                    require(returned.get() + pool.figures().expired() == 1, "the count agrees");
                  });
        });
  }

  @Test
  void aPoolTerminatesOnlyOnceItsExpiredTasksAreCancelled() {
    explore(
        race -> {
          SteeredEngine pool = SteeredEngine.expiring(race);
          AtomicBoolean cancelledInTime = new AtomicBoolean();
          pool.engine.prestartCoreThread();
          pool.submitOverdue(
              new FutureTask<>(() -> 1) {
                @Override
                protected void done() {
                  cancelledInTime.set(pool.engine.phase() == Phase.SHUTDOWN);
                }
              });
          pool.engine.shutdown();
          race.run(pool::check, pool.threads::runWorkers)
              .then(
                  () -> {
                    require(cancelledInTime.get(), "the cancel came before termination");
                    require(pool.engine.phase() == Phase.TERMINATED, "the pool terminated");
                  });
        });
  }

  @Test
  void aTaskThatExpiresAsItIsCancelledGivesUpOnePlace() {
    explore(
        race -> {
          SteeredEngine pool = SteeredEngine.expiring(race);
          FutureTask<Integer> late = new FutureTask<>(() -> 1);
          pool.submit(() -> {});
          pool.submitOverdue(late);
          pool.submit(() -> {});
          race.run(
                  pool::check,
                  () -> {
                    late.cancel(false);
                    pool.engine.admit(new QueuedTask(() -> {}, () -> {}, 0, System.nanoTime()));
                  })
              .then(
                  () -> {
                    while (pool.engine.admit(
                        new QueuedTask(() -> {}, () -> {}, 0, System.nanoTime()))) {}
                    require(pool.engine.queued() == 2, "the queue holds just its capacity");
                  });
        });
  }

  @Test
  void anInterruptForOneTaskNeverReachesTheNext() {
    explore(
        race -> {
          SteeredEngine pool = SteeredEngine.interrupting(race);
          AtomicBoolean began = new AtomicBoolean();
          AtomicBoolean checked = new AtomicBoolean();
          pool.submitOverdue(() -> began.set(true));
          pool.submit(
              () -> {
                while (!checked.get()) {}
                require(!Thread.interrupted(), "the next task was not interrupted");
              });
          race.run(
                  pool.threads::runWorkers,
                  () -> {
                    while (!began.get()) {}
                    pool.check();
                    checked.set(true);
                  })
              .then(() -> require(pool.engine.workers().completed() == 2, "both tasks ran"));
        });
  }

  @Test
  void anInterruptReachesItsOwnTaskAndNotOneThatRunsInsideIt() {
    explore(
        race -> {
          SteeredEngine pool = SteeredEngine.interrupting(race);
          ThreadPoolExecutor full = new ThreadPoolExecutor(1, 1, 0, DAYS, new SynchronousQueue<>());
          AtomicBoolean began = new AtomicBoolean();
          AtomicBoolean checked = new AtomicBoolean();
          Runnable rejected =
              () -> {
                while (!checked.get()) {}
                require(!Thread.interrupted(), "the rejected task was not interrupted");
              };
          pool.submitOverdue(
              () -> {
                began.set(true);
                Rejections.callerRuns().rejectedExecution(rejected, full);
                require(Thread.interrupted(), "its submitter was interrupted");
              });
          race.run(
                  pool.threads::runWorkers,
                  () -> {
                    while (!began.get()) {}
                    while (pool.figures().interrupted() == 0) {
                      pool.check(); // One that races the start of the other task misses.
                    }
                    checked.set(true);
                  })
              .then(() -> require(pool.figures().interrupted() == 1, "it was counted once"));
        });
  }

  @Test
  void anOverdueTaskIsInterruptedOnceAndShutdownNowStillReachesIt() {
    explore(
        race -> {
          SteeredEngine pool = SteeredEngine.interrupting(race);
          AtomicInteger step = new AtomicInteger();
          pool.submitOverdue(
              () -> {
                step.set(1);
                while (step.get() < 2) {}
                require(Thread.interrupted(), "the bound interrupted it");
                step.set(3);
                while (step.get() < 4) {}
                require(Thread.interrupted(), "the shutdown interrupted it");
              });
          race.run(
                  pool.threads::runWorkers,
                  () -> {
                    while (step.get() < 1) {}
                    pool.check();
                    step.set(2);
                    while (step.get() < 3) {}
                    pool.check();
                    pool.engine.shutdownNow();
                    step.set(4);
                  })
              .then(() -> require(pool.figures().interrupted() == 1, "it was counted once"));
        });
  }
}
