package dev.millrace.stress.model;

import static dev.millrace.stress.model.Race.explore;
import static dev.millrace.stress.model.Race.require;

import dev.millrace.MillraceExecutor;
import dev.millrace.engine.bound.LoadBound;
import dev.millrace.engine.bound.ThreadLimits;
import dev.millrace.policy.Growth;
import dev.millrace.queue.WaitingQueue;
import dev.millrace.time.CoarseClock;
import dev.millrace.time.Tick;
import dev.millrace.time.Ticks;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The two counts of a pool's load, the flat path that uses them, and the coarse clock. */
@Tag("model")
@Tag("slow")
class CountingModelTest {
  private static final ThreadLimits THREADS = new ThreadLimits(0, 4, 0, false);

  @Test
  void theLoadThatIsReadIsOneThatThePoolHasHad() {
    explore(
        race -> {
          LoadBound bound = new LoadBound(new WaitingQueue<>(1, 4, CheckedParking.unused()), 1);
          bound.threadsChanged(THREADS, 1);
          bound.tryCount();
          Race.Body nextTask =
              () -> {
                bound.uncount();
                bound.tryCount();
              };
          race.run(nextTask, () -> require(bound.threadsNeeded(THREADS) <= 1, "one is enough"))
              .then(() -> require(bound.threadsNeeded(THREADS) == 1, "one is needed"));
        });
  }

  @Test
  void aPlaceThatHasBeenLeftIsFoundAtOnce() {
    explore(
        race -> {
          LoadBound bound = new LoadBound(new WaitingQueue<>(1, 4, CheckedParking.unused()), 1);
          bound.threadsChanged(THREADS, 1);
          while (bound.tryCount()) {}
          Race.Body nextTask =
              () -> {
                bound.uncount();
                require(bound.tryCount(), "there is room");
              };
          race.run(nextTask, nextTask).then(() -> require(!bound.tryCount(), "it is full again"));
        });
  }

  @Test
  void submittersThatRaceForACellLeaveEveryPlaceUsable() {
    explore(
        race -> {
          CheckedPool pool =
              CheckedPool.built(
                  race,
                  MillraceExecutor.builder("checked")
                      .threads(1)
                      .queueCapacity(3)
                      .growth(Growth.THREADS_FIRST)
                      .rejection((task, source) -> {}));
          Race.Body submit = () -> pool.execute(() -> {});
          pool.execute(() -> {});
          race.run(submit, submit)
              .then(
                  () -> {
                    submit.run();
                    submit.run();
                    require(pool.getQueue().size() == 3, "the queue holds just its capacity");
                  });
        });
  }

  @Test
  void aStampIsNeverOlderThanItsTask() {
    explore(
        race -> {
          AtomicLong time = new AtomicLong();
          CoarseClock clock = running(time);
          long[] submittedAt = new long[1];
          Tick[] stamp = new Tick[1];
          Race.Body submit =
              () -> {
                submittedAt[0] = clock.now();
                stamp[0] = clock.tick();
              };
          race.run(submit, () -> clock.advance(clock.now()))
              .then(
                  () -> {
                    long now = clock.now();
                    require(stamp[0].ageAt(now) <= now - submittedAt[0], "it is no older");
                  });
        });
  }

  /** Each reading of its real clock takes a nanosecond. */
  private static CoarseClock running(AtomicLong time) {
    CoarseClock clock =
        new CoarseClock(() -> time.get() << 20, () -> true) {
          @Override
          public long now() {
            return time.incrementAndGet();
          }
        };
    Ticks.start(clock);
    require(clock.tick() != null, "the clock runs");
    return clock;
  }
}
