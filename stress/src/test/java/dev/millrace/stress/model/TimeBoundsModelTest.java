package dev.millrace.stress.model;

import static dev.millrace.stress.model.Race.explore;
import static dev.millrace.stress.model.Race.require;
import static java.util.concurrent.TimeUnit.DAYS;

import dev.millrace.Rejections;
import dev.millrace.engine.worker.Phase;
import dev.millrace.engine.worker.WorkerSlot;
import dev.millrace.policy.DropReason;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.FutureTask;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * The races between expiry, interrupts, cancellation and shutdown, under the checker's schedules.
 */
@Tag("model")
@Tag("slow")
class TimeBoundsModelTest {
  @Test
  void aTaskExpiresOnceWhetherAWorkerOrTheTickerFindsIt() {
    explore(
        race -> {
          SteeredEngine pool = SteeredEngine.expiring(race);
          FutureTask<Integer> late = SteeredEngine.expirable(() -> {});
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

  /** A cancelled task hides a second drop, so a slow callback holds the cancel back. */
  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aTaskThatShutdownNowReturnsHasNotExpired(boolean slowCallback) {
    explore(
        race -> {
          SteeredEngine pool = SteeredEngine.expiring(race);
          Queue<DropReason> told = new ConcurrentLinkedQueue<>();
          AtomicBoolean swept = new AtomicBoolean();
          FutureTask<Integer> late =
              SteeredEngine.expirable(
                  () -> {},
                  reason -> {
                    told.add(reason);
                    while (slowCallback && reason == DropReason.SHUTDOWN && !swept.get()) {}
                  });
          AtomicInteger returned = new AtomicInteger();
          pool.submit(() -> {});
          pool.submitOverdue(late);
          Race.Body sweep =
              () -> {
                pool.check();
                swept.set(true);
              };
          race.run(sweep, () -> returned.set(pool.engine.shutdownNow().size()))
              .then(
                  () -> {
                    DropReason fate =
                        returned.get() == 0 ? DropReason.EXPIRED : DropReason.SHUTDOWN;
                    require(told.poll() == fate && told.isEmpty(), "it was told its one fate");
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
              SteeredEngine.expirable(
                  () -> cancelledInTime.set(pool.engine.phase() == Phase.SHUTDOWN)));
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
          FutureTask<Integer> late = SteeredEngine.expirable(() -> {});
          pool.submit(() -> {});
          pool.submitOverdue(late);
          pool.submit(() -> {});
          race.run(
                  pool::check,
                  () -> {
                    late.cancel(false);
                    pool.tryAdmit(System.nanoTime(), () -> {});
                  })
              .then(
                  () -> {
                    while (pool.tryAdmit(System.nanoTime(), () -> {})) {}
                    require(pool.engine.queue().size() == 2, "the queue holds just its capacity");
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

  /** The task ends once its interrupt is counted, so one switch before the sending is enough. */
  @Test
  void anInterruptThatIsBeingSentNeverReachesTheNextTask() {
    explore(
        race -> {
          SteeredEngine pool = SteeredEngine.interrupting(race);
          AtomicBoolean began = new AtomicBoolean();
          AtomicBoolean counted = new AtomicBoolean();
          AtomicBoolean sent = new AtomicBoolean();

          pool.submitOverdue(
              () -> {
                began.set(true);
                while (!counted.get()) {}
              });
          pool.submit(
              () -> {
                while (!sent.get()) {}
                require(!Thread.interrupted(), "the next task was not interrupted");
              });
          List<WorkerSlot> slots = pool.engine.workers().slots();
          race.run(
                  pool.threads::runWorkers,
                  () -> {
                    while (!began.get()) {}
                    slots
                        .get(0)
                        .interruptIf(
                            clock -> clock.ageAt(System.nanoTime()) > 0, () -> counted.set(true));
                    sent.set(true);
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
