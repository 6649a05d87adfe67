package dev.millrace.adapt;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** The arithmetic of a predicted wait, in plain numbers. */
class WaitForecastTest {
  private static final long BOUND = 1_000;

  private final RunTimeAverage average = new RunTimeAverage();
  private long now;

  @Test
  void theWaitIsTheTasksAheadTimesTheRunTimeOverTheThreads() {
    assertThat(forecast(100, 0, 25, 50, 75, 100).waitBehind(40)).isEqualTo(1_000);
  }

  @Test
  void aTaskDoesNotWaitIfAWorkerIsFreeForIt() {
    WaitForecast forecast = forecast(100, 2, 1_000_000);

    assertThat(List.of(forecast.waitBehind(1), forecast.waitBehind(2))).containsExactly(0L, 100L);
  }

  @Test
  void hungWorkersHardlyCount() {
    assertThat(forecast(100, 0, 100, 100_000, 100_000, 100_000).waitBehind(10))
        .isBetween(990L, 1_000L);
  }

  @Test
  void ifAllHangTheFirstTaskWaitsAsLongAsTheyHave() {
    assertThat(forecast(100, 0, 5_100, 9_000, 9_000).waitBehind(0)).isEqualTo(5_000);
  }

  @Test
  void behindWorkersThatAreAllAboutToEndThereIsNoWait() {
    long run = 20_000_000;

    assertThat(forecast(run, 0, run, run, run, run).waitBehind(0)).isZero();
  }

  @Test
  void thePlacesWithinABoundAreThoseWhoseWaitIsWithinIt() {
    Random random = new Random(1);
    for (int i = 0; i < 2_000; i++) {
      WaitForecast forecast =
          new WaitForecast(
              0,
              new WaitForecast.Outlook(
                  100_000, random.nextInt(1_000, 100_000), random.nextBoolean(), 0));
      random
          .longs(1 + random.nextInt(30), 0, 100_000L << random.nextInt(5))
          .forEach(forecast::addBusyWorker);
      forecast.addFreeWorkers(random.nextInt(3));
      long bound = random.nextInt(3_000_000 >> random.nextInt(12));

      int places = (int) forecast.placesWithin(bound);

      assertThat(forecast.waitBehind(places)).isGreaterThanOrEqualTo(bound);
      assertThat(places == 0 ? 0 : forecast.waitBehind(places - 1)).isLessThanOrEqualTo(bound + 5);
    }
  }

  @Test
  void aHangThatIsOverLeavesNoTraceHoweverManyWorkersItHeld() {
    run(10, 20);

    now += 50_000;
    for (int worker = 0; worker < 100; worker++) {
      average.add(50_000, now + worker, BOUND);
    }

    assertThat(average.nanos()).isEqualTo(10);
  }

  @Test
  void tasksThatStaySlowAreLearnedAndThenSoonForgotten() {
    run(10, 20);
    run(5_000, 30);
    assertThat(average.nanos()).isGreaterThan(4_500);

    run(5_000, 200);
    run(10, 10);
    assertThat(average.nanos()).isLessThan(100);
  }

  @Test
  void aFewSlowTasksAmongManyQuickOnesStayInTheAverage() {
    Random random = new Random(1);
    int farTooLow = 0;
    for (int i = 0; i < 10_000; i++) {
      run(random.nextInt(10) == 0 ? 3_000 : 20, 1);
      farTooLow += i > 100 && average.nanos() < 318 / 2 ? 1 : 0;
    }

    assertThat(farTooLow).isLessThan(500);
  }

  private void run(long nanos, int times) {
    for (int i = 0; i < times; i++) {
      now += nanos;
      average.add(nanos, now, BOUND);
    }
  }

  private static WaitForecast forecast(long averageRun, int free, long... ages) {
    WaitForecast forecast =
        new WaitForecast(
            0, new WaitForecast.Outlook(averageRun, averageRun, /* slownessLasts= */ true, 0));
    LongStream.of(ages).forEach(forecast::addBusyWorker);
    forecast.addFreeWorkers(free);
    return forecast;
  }
}
