package dev.millrace.stress.model;

import static dev.millrace.stress.model.Race.explore;
import static dev.millrace.stress.model.Race.require;
import static java.util.concurrent.TimeUnit.DAYS;

import dev.millrace.MillraceScheduler;
import dev.millrace.stress.queue.TestTimers;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The timer queue's waiting, and a periodic task's races. A lost wake-up shows as a deadlock. */
@SuppressWarnings("FutureReturnValueIgnored")
@Tag("model")
class TimerModelTest {
  private static final long DISTANT = DAYS.toNanos(1);

  @Test
  void anEarlierTimerReachesTheLeader() {
    explore(
        race -> {
          TestTimers timers = new TestTimers(2, new CheckedParking(race, false));
          race.run(
                  () -> timers.queue().take(),
                  () -> {
                    timers.schedule(DISTANT);
                    timers.schedule(0);
                  })
              .then(() -> require(timers.queue().size() == 1, "the distant timer is left"));
        });
  }

  @Test
  void aLeaderThatLeavesAppointsAnother() {
    explore(
        race -> {
          TestTimers timers = new TestTimers(2, new CheckedParking(race, false));
          Race.Body take = () -> timers.queue().take();
          race.run(
                  take,
                  take,
                  () -> {
                    timers.schedule(0);
                    timers.schedule(CheckedParking.BRIEF_NANOS / 2);
                  })
              .then(() -> require(timers.queue().size() == 0, "both were taken"));
        });
  }

  @Test
  void aPeriodicTaskThatRacesAShutdownOrACancelLeavesNothingQueued() {
    for (boolean shutsDown : new boolean[] {true, false}) {
      explore(
          race -> {
            MillraceScheduler scheduler =
                MillraceScheduler.builder("checked")
                    .threads(1)
                    .queueCapacity(1)
                    .threadFactory(worker -> null)
                    .build();
            Future<?> future = scheduler.scheduleAtFixedRate(() -> {}, 1, 1, DAYS);
            Runnable taken = (Runnable) future;
            scheduler.remove(taken);
            race.run(taken::run, shutsDown ? scheduler::shutdown : () -> future.cancel(false))
                .then(
                    () -> {
                      require(future.isCancelled(), "it has ended");
                      require(scheduler.getQueue().isEmpty(), "it was not left in the queue");
                    });
          });
    }
  }
}
