package dev.millrace.time;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.millrace.monitor.Latencies;
import java.time.Duration;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.Test;

/** Sampling, on a simulated clock. The test plays the submitter, the worker and the ticker. */
class TaskClockTest {
  private static final long MICROSECOND = 1_000;
  private static final long MILLISECOND = 1_000_000;

  private long now = 1L << 40;
  private long traffic;
  private long readings;
  private long nextTickAt = Long.MAX_VALUE;
  private boolean tickerIsStuck;

  private final CoarseClock coarse =
      new CoarseClock(() -> traffic, this::wakeTicker) {
        @Override
        public long now() {
          readings++;
          return now;
        }
      };
  private final TaskClock clock = TaskClock.create(coarse, 1);

  @Test
  void atALowRateEveryTaskIsTimed() {
    for (int task = 1; task <= 10_000; task++) {
      run(task == 5_000 ? 500 * MICROSECOND : 10 * MICROSECOND, task == 6_000 ? 70 : 3);
    }

    assertThat(coarse.tick()).isNull();
    assertClose(runs().percentile(100), 500 * MICROSECOND);
    assertClose(runs().percentile(99.99), 10 * MICROSECOND);
    assertClose(waits().percentile(100), 70);
  }

  @Test
  void atAHighRateFewTasksAreTimedAndAllAreCounted() {
    SplittableRandom random = new SplittableRandom(1);
    for (int task = 0; task < 1_000_000; task++) {
      run(1 + random.nextLong(1_000), 1 + random.nextLong(200));
    }

    assertThat(readings).isLessThan(250_000);
    assertThat(List.of(runs().count(), waits().count())).containsOnly(1_000_000L);
    assertClose(runs().percentile(50), 500);
    assertClose(runs().percentile(99), 990);
    assertClose(waits().percentile(90), 180);
  }

  @Test
  void aRegularPatternDoesNotFoolTheSample() {
    for (int task = 0; task < 1_000_000; task++) {
      run(task % 16 == 0 ? 3_000 : 100, 0);
    }

    assertClose(runs().percentile(92), 100);
    assertClose(runs().percentile(95), 3_000);
  }

  @RepeatedTest(20)
  void oneSlowTaskAmongQuickOnesIsSeenOnce() {
    startTheClock();

    long atLeast = run(5 * MILLISECOND, 0);
    startTheClock();

    assertThat(atLeast).isBetween(4 * MILLISECOND, 5 * MILLISECOND);
    assertClose(runs().percentile(100), 5 * MILLISECOND);
    assertClose(runs().percentile(100 - 400.0 / runs().count()), 100);
  }

  @RepeatedTest(20)
  void oneLongWaitAmongShortOnesIsSeen() {
    startTheClock();
    Stamp starved = submit();
    for (int task = 0; task < 200_000; task++) {
      run(200, 0);
    }

    assertThat(clock.start(starved)).isBetween(39 * MILLISECOND, 40 * MILLISECOND);
    assertClose(waits().percentile(100), 40 * MILLISECOND);
  }

  @Test
  void aWorkerOnSlowerTasksTimesThemAllThoughThePoolIsBusy() {
    startTheClock();
    for (int task = 0; task < 1_000; task++) {
      traffic += 1_000;
      long atLeast = run(100 * MICROSECOND, 0);
      assertThat(task < 20 || atLeast == 100 * MICROSECOND).as("task %d", task).isTrue();
    }

    assertThat(coarse.tick()).isNotNull();
    assertClose(runs().percentile(100), 100 * MICROSECOND);
  }

  @RepeatedTest(20)
  void noAgeIsOverstatedHoweverLateTheTickerIs() {
    startTheClock();
    tickerIsStuck = true;
    pass(9 * MILLISECOND);
    Stamp submitted = submit();
    clock.start(submitted);

    pass(MICROSECOND);
    coarse.advance(now);
    pass(MILLISECOND);

    assertThat(submitted.ageAt(now)).isBetween(MILLISECOND, MILLISECOND + MICROSECOND);
    assertThat(clock.ageAt(now)).isBetween(MILLISECOND, MILLISECOND + MICROSECOND);
  }

  @Test
  void tasksEndATickWhoseTickerIsStuck() {
    startTheClock();
    tickerIsStuck = true;
    Tick first = coarse.tick();
    Stamp submitted = submit();
    for (int task = 0; task < 200_000; task++) {
      run(100, 0);
    }

    assertThat(coarse.tick()).isNotSameAs(first);
    assertThat(submitted.ageAt(now)).isGreaterThan(9 * MILLISECOND);
  }

  @Test
  void theClockStopsWhenTasksDo() {
    startTheClock();

    pass(10 * MILLISECOND);

    assertThat(coarse.tick()).isNull();
    assertThat(nextTickAt).isEqualTo(Long.MAX_VALUE);
  }

  private boolean wakeTicker() {
    nextTickAt = now;
    return true;
  }

  private void startTheClock() {
    for (int task = 0; task < 50_000; task++) {
      run(100, 0);
    }
    assertThat(coarse.tick()).isNotNull();
  }

  private Stamp submit() {
    traffic++;
    return coarse.stamp();
  }

  private long run(long nanos, long wait) {
    Stamp submitted = submit();
    pass(wait);
    traffic++;
    clock.start(submitted);
    pass(nanos);
    return clock.stop();
  }

  private void pass(long nanos) {
    long end = now + nanos;
    while (!tickerIsStuck && nextTickAt <= end) {
      now = Math.max(now, nextTickAt);
      long pause = coarse.advance(now);
      nextTickAt = pause < 0 ? Long.MAX_VALUE : now + pause;
    }
    now = end;
  }

  private Latencies runs() {
    return Histogram.sum(List.of(clock.runs()), now);
  }

  private Latencies waits() {
    return Histogram.sum(List.of(clock.waits()), now);
  }

  private static void assertClose(Duration time, long nanos) {
    assertThat(time.toNanos()).isCloseTo(nanos, withinPercentage(5));
  }
}
