package dev.millrace.stress.model;

import static dev.millrace.stress.model.Race.explore;
import static dev.millrace.stress.model.Race.require;
import static java.util.concurrent.TimeUnit.DAYS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.millrace.MillraceScheduler;
import dev.millrace.stress.queue.TestTimers;
import dev.millrace.timer.ScheduledTask;
import dev.millrace.timer.TimerPolicies;
import dev.millrace.timer.TimerQueue;
import java.util.concurrent.Future;
import java.util.concurrent.TimeoutException;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The timer queue's waiting, and a periodic task's races. A lost wake-up shows as a deadlock. */
@SuppressWarnings("FutureReturnValueIgnored")
@Tag("model")
@Tag("slow")
class TimerModelTest {
  private static final long DISTANT = DAYS.toNanos(1);
  private static final long SOON = CheckedParking.BRIEF_NANOS / 2;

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
  void theAlarmOfACancelledTimerDelaysNoEarlierOne() {
    explore(
        race -> {
          TestTimers timers = new TestTimers(2, new CheckedParking(race, false));
          race.run(
                  () -> timers.queue().take(),
                  () -> {
                    timers.schedule(DISTANT).cancel(false);
                    timers.schedule(SOON);
                  })
              .then(() -> require(timers.queue().size() == 0, "it was taken"));
        });
  }

  @Test
  void aDeputyWhoseAlarmIsTooLateIsWoken() {
    explore(
        race -> {
          SlackTimers timers =
              new SlackTimers(new TimerQueue(100, SOON / 4, new CheckedParking(race, false)));
          race.run(
                  () -> {
                    timers.schedule(DISTANT);
                    timers.queue().take();
                  },
                  () -> timers.queue().take(),
                  () -> {
                    timers.schedule(0);
                    timers.schedule(SOON);
                  })
              .then(() -> require(timers.queue().size() == 1, "only the distant timer is left"));
        });
  }

  @Test
  void aCallerInGetReachesAWorkerThatWaitsOutTheSlack() {
    exploreEndOfSlack(
        (timers, timer, parking) -> {
          try {
            timer.get(0, NANOSECONDS);
          } catch (TimeoutException expected) {
            // Nobody runs it.
          }
        });
  }

  @Test
  void aHurryReachesAWorkerThatWaitsOutTheSlack() {
    exploreEndOfSlack(
        (timers, timer, parking) -> {
          parking.parkNanos(timer, SOON);
          timers.queue().hurry();
        });
  }

  @Test
  void aShutdownReachesAWorkerThatWaitsOutTheSlack() {
    exploreEndOfSlack((timers, timer, parking) -> timers.queue().endSlack());
  }

  @Test
  void aQueueThatFillsReachesAWorkerThatWaitsOutTheSlack() {
    exploreEndOfSlack((timers, timer, parking) -> timers.schedule(DISTANT));
  }

  @Test
  void aQueueThatShrinksReachesAWorkerThatWaitsOutTheSlack() {
    exploreEndOfSlack((timers, timer, parking) -> timers.queue().setCapacity(2));
  }

  /** Timers that are neither run nor cancelled, and so need no scheduler. */
  private record SlackTimers(TimerQueue queue) {
    ScheduledTask<?> schedule(long delayNanos) {
      TimerPolicies owner = new TimerPolicies(queue, null, null, null, true);
      ScheduledTask<?> timer = new ScheduledTask<>(() -> "ran", owner, delayNanos);
      queue.offer(timer);
      return timer;
    }
  }

  private interface EndOfSlack {
    void apply(SlackTimers timers, ScheduledTask<?> timer, CheckedParking parking) throws Exception;
  }

  /** The slack never runs out, so the worker hangs unless it learns that the timer has none. */
  private static void exploreEndOfSlack(EndOfSlack end) {
    explore(
        race -> {
          CheckedParking parking = new CheckedParking(race, false);
          SlackTimers timers = new SlackTimers(new TimerQueue(4, DISTANT, parking));
          race.run(
                  () -> timers.queue().take(),
                  () -> end.apply(timers, timers.schedule(SOON), parking))
              .then(
                  () ->
                      require(
                          timers.queue().accepted() - timers.queue().size() == 1, "one was taken"));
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
