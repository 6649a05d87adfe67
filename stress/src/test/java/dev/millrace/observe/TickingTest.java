package dev.millrace.observe;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.MillraceExecutor;
import dev.millrace.monitor.Alarm;
import dev.millrace.monitor.Alarms;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

/** The ticker, and what it drives. */
class TickingTest {
  private static final long PATIENCE_SECONDS = 10;

  @Test
  void aChoreNeverRunsTwiceAtOnce() {
    List<Runnable> started = new ArrayList<>();
    Chore chore = new Chore(started::add);

    chore.startUnlessBusy(() -> {});
    chore.startUnlessBusy(() -> {});
    assertThat(started).hasSize(1);

    started.get(0).run();
    chore.startUnlessBusy(() -> {});
    assertThat(started).hasSize(2);
  }

  @Test
  void theTickerOutlivesACheckThatThrows() throws Exception {
    CountDownLatch checks = new CountDownLatch(2);
    PeriodicCheck faulty =
        now -> {
          Thread.currentThread().setUncaughtExceptionHandler((thread, failure) -> {});
          checks.countDown();
          throw new IllegalStateException("planted");
        };
    Ticker ticker = new Ticker("ticking");
    ticker.add(faulty);
    ticker.wake();
    try {
      assertThat(checks.await(PATIENCE_SECONDS, SECONDS)).as("it checked again").isTrue();
    } finally {
      ticker.close();
    }
  }

  /** The wake-up comes after the last check, just as the thread is about to retire. */
  @Test
  void aTickerThatIsWokenAsItRetiresChecksAgain() throws Exception {
    Ticker ticker = new Ticker("ticking", 0);
    CountDownLatch checks = new CountDownLatch(2);
    ticker.add(
        now -> {
          checks.countDown();
          if (checks.getCount() > 0) {
            ticker.wake();
          }
          return PeriodicCheck.IDLE;
        });

    ticker.wake();

    assertThat(checks.await(PATIENCE_SECONDS, SECONDS)).as("it checked again").isTrue();
    ticker.close();
  }

  @Test
  void anIdleTickerEndsItsThreadAndStartsAnotherWhenWoken() throws Exception {
    Ticker ticker = new Ticker("ticking", 0);
    BlockingQueue<Thread> threads = new LinkedBlockingQueue<>();
    ticker.add(
        now -> {
          threads.add(Thread.currentThread());
          return PeriodicCheck.IDLE;
        });

    for (int round = 0; round < 2; round++) {
      ticker.wake();
      Thread thread = threads.poll(PATIENCE_SECONDS, SECONDS);
      thread.join(SECONDS.toMillis(PATIENCE_SECONDS));
      assertThat(thread.isAlive()).isFalse();
    }
    ticker.close();
  }

  @Test
  void anAlarmIsRepeatedOnlyAfterItsInterval() {
    MillraceExecutor pool = MillraceExecutor.builder("ticking").threads(1).queueCapacity(1).build();
    pool.shutdown();
    AtomicLong events = new AtomicLong();
    AlarmCheck check =
        AlarmCheck.ofEvents(Alarm.Kind.FAILURES, events::incrementAndGet, count -> Finding.of(""));
    AlarmState state = new AlarmState(check, 100);

    assertThat(state.check(0, pool::stats)).hasSize(1);
    assertThat(state.check(99, pool::stats)).isEmpty();
    assertThat(state.check(100, pool::stats)).hasSize(1);
  }

  @Test
  void anAlarmIsClearedAsItsPoolTerminates() throws Exception {
    BlockingQueue<Alarm> alarms = new LinkedBlockingQueue<>();
    MillraceExecutor pool =
        MillraceExecutor.builder("ticking")
            .threads(1)
            .queueCapacity(1)
            .alarms(
                Alarms.none().onFailures().repeatEvery(Duration.ofHours(1)).reportTo(alarms::add))
            .build();
    try {
      var unused =
          pool.submit(
              () -> {
                throw new IllegalStateException("planted");
              });
      assertThat(alarms.poll(PATIENCE_SECONDS, SECONDS)).returns(false, Alarm::cleared);
    } finally {
      pool.shutdown();
    }

    assertThat(alarms.poll(PATIENCE_SECONDS, SECONDS)).isNotNull().returns(true, Alarm::cleared);
  }
}
