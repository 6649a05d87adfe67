package dev.millrace.stress.model;

import static dev.millrace.stress.model.Race.explore;
import static dev.millrace.stress.model.Race.require;

import dev.millrace.MillraceExecutor;
import dev.millrace.PoolBuilder;
import dev.millrace.PoolView;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The races of {@code perKey}. Each pool's workers leave when they idle, so that a race ends. */
@Tag("model")
@Tag("slow")
class KeysModelTest {
  /** In a race the checker makes every hash 0, so the key must have that hash in the set-up too. */
  static final Integer KEY = 0;

  private static PoolBuilder builder(int core, int max, int capacity) {
    return MillraceExecutor.builder("checked")
        .threads(core, max)
        .queueCapacity(capacity)
        .coreTimeOut(true)
        .perKey(1, 9);
  }

  /** A task that notes its turn in plain fields, as a user's would. */
  private static final class Turns {
    int running;
    int ended;

    Runnable number(int turn) {
      return () -> {
        require(running++ == 0, "no other task of the key runs");
        require(ended == turn, "the tasks run in order");
        ended++;
        running--;
      };
    }
  }

  @Test
  void twoWorkersKeepAKeysOrder() {
    explore(
        race -> {
          CheckedPool pool = CheckedPool.built(race, builder(2, 2, 9));
          Turns turns = new Turns();
          pool.prestartAllCoreThreads();
          pool.forKey(KEY).execute(turns.number(0));
          pool.forKey(KEY).execute(turns.number(1));
          race.run(pool::runWorkers, pool::runWorkers)
              .then(() -> require(turns.ended == 2, "both have run"));
        });
  }

  @Test
  void aTaskThatComesAsItsKeyIsForgottenRunsInItsTurn() {
    explore(
        race -> {
          CheckedPool pool = CheckedPool.built(race, builder(2, 2, 9));
          Turns turns = new Turns();
          PoolView key = pool.forKey(KEY);
          key.execute(turns.number(0));
          Race.Body submit =
              () -> {
                key.execute(turns.number(1));
                key.execute(turns.number(2));
                pool.forKey(KEY).execute(turns.number(3));
                pool.runWorkers();
              };
          race.run(pool::runWorkers, submit)
              .then(
                  () -> {
                    pool.runWorkers();
                    require(turns.ended == 4, "all have run");
                  });
        });
  }

  @Test
  void aTaskThatWaitsForItsKeyMeetsAShutdownOnce() {
    explore(
        race -> {
          AtomicInteger fates = new AtomicInteger();
          CheckedPool pool =
              CheckedPool.built(
                  race, builder(1, 1, 9).rejection((task, source) -> fates.incrementAndGet()));
          pool.allowRecheckAfterShutdown();
          pool.forKey(KEY).execute(() -> {});
          race.run(
                  pool::runWorkers,
                  () -> pool.forKey(KEY).execute(fates::incrementAndGet),
                  pool::shutdown)
              .then(
                  () -> {
                    pool.requireTerminatedOnce();
                    require(fates.get() == 1, "it ran or was rejected");
                  });
        });
  }

  /**
   * The other worker sleeps until it is woken, and this race never runs the dead one's successor.
   */
  @Test
  void aWorkerThatDiesPassesItsKeyToASleeper() {
    explore(
        race -> {
          CheckedPool pool = CheckedPool.built(race, builder(2, 2, 9).coreTimeOut(false));
          pool.prestartAllCoreThreads();
          pool.forKey(KEY)
              .execute(
                  () -> {
                    throw new CheckedPool.Fault();
                  });
          pool.forKey(KEY).execute(pool::shutdown);
          race.run(pool::runOneWorker, pool::runOneWorker).then(pool::requireTerminatedOnce);
        });
  }

  @Test
  void aTaskBehindOneWhoseThreadCannotStartIsNotStranded() {
    explore(
        race -> {
          AtomicInteger accepted = new AtomicInteger(2);
          AtomicInteger ran = new AtomicInteger();
          CheckedPool pool =
              CheckedPool.built(
                  race, builder(1, 2, 1).rejection((task, source) -> accepted.decrementAndGet()));
          pool.execute(() -> {});
          pool.execute(() -> {}); // The queue is now full.
          pool.refuseOneThread();
          Race.Body submit = () -> pool.forKey(KEY).execute(ran::incrementAndGet);
          Race.Body drainAndSubmit =
              () -> {
                pool.runWorkers();
                submit.run();
                pool.runWorkers();
              };
          race.run(submit, drainAndSubmit)
              .then(
                  () -> {
                    pool.runWorkers();
                    require(ran.get() == accepted.get(), "each accepted task has run");
                  });
        });
  }
}
