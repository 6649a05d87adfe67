package dev.millrace.control.notify;

import static dev.millrace.monitor.Alarm.Kind.ALL_BUSY;
import static dev.millrace.monitor.Alarm.Kind.QUEUE_FILLING;
import static dev.millrace.monitor.Alarm.Kind.REJECTIONS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.control.Fixture;
import dev.millrace.monitor.Alarm;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.Function;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Fleets against DingTalk's rule. The seeds are fixed, so each run gives the same result. With
 * {@code -Dfleet.runs=200} it prints the figures in the docs.
 */
class FleetTest {
  private static final int RUNS = Integer.getInteger("fleet.runs", 20);

  @AutoClose final Fixture quietLog = new Fixture();

  @ParameterizedTest
  @CsvSource({
    // What happens, instances, whether their number is given, and the least and the most
    // percentage of runs in which the robot is shut.
    "refusal, 22, false, 0, 0",
    "refusal, 100, false, 0, 1",
    "refusal, 150, false, 0, 30",
    "refusal, 200, false, 20, 100",
    "refusal, 500, true, 0, 5",
    "incident, 1, false, 0, 0",
    "incident, 20, false, 0, 0",
    "incident, 22, false, 100, 100",
    "incident, 100, false, 100, 100",
    "incident, 200, false, 100, 100",
    "incident, 6, true, 0, 0",
    "incident, 20, true, 0, 0",
    "incident, 22, true, 0, 1",
    "incident, 100, true, 0, 5",
    "incident, 500, true, 0, 10",
  })
  @Tag("slow")
  void everyInstanceIsHeardAndTheRobotIsShutOnlyWhereTheDocsSay(
      String what, int instances, boolean isStated, int least, int most) {
    List<Fleet> runs = simulate(what, instances, isStated);

    long shut = runs.stream().filter(fleet -> fleet.shutdowns > 0).count();
    if (Integer.getInteger("fleet.runs") != null) {
      System.out.printf(
          "%s on %d, size given %b: shut in %d of %d runs, %.2f times a run; median first %s, last %s%n",
          what,
          instances,
          isStated,
          shut,
          RUNS,
          runs.stream().mapToInt(fleet -> fleet.shutdowns).average().orElseThrow(),
          median(runs, fleet -> Collections.min(fleet.firstHeard.values())),
          median(runs, fleet -> Collections.max(fleet.firstHeard.values())));
    }
    assertThat(runs).allMatch(fleet -> fleet.firstHeard.size() == instances);
    assertThat(100.0 * shut / RUNS).isBetween((double) least, (double) most);
  }

  @Test
  void aFleetThatWasShutOutDoesNotComeBackAllAtOnce() {
    assertThat(simulate("incident", 50, false)).allMatch(fleet -> fleet.shutdowns == 1);
  }

  private static List<Fleet> simulate(String what, int instances, boolean isStated) {
    List<Fleet> runs = new ArrayList<>();
    for (int seed = 0; seed < RUNS; seed++) {
      Fleet fleet =
          new Fleet(instances, isStated ? OptionalInt.of(instances) : OptionalInt.empty(), seed);
      if (what.equals("refusal")) {
        fleet.at(Duration.ZERO, Events.refusal("orders"));
      } else {
        addIncident(fleet);
      }
      fleet.run();
      runs.add(fleet);
    }
    return runs;
  }

  /** Three alarms, ten seconds apart, repeat each minute for an hour, and then clear. */
  private static void addIncident(Fleet fleet) {
    Duration start = Duration.ZERO;
    for (Alarm.Kind kind : List.of(ALL_BUSY, QUEUE_FILLING, REJECTIONS)) {
      for (int minute = 0; minute < 60; minute++) {
        fleet.at(start.plusMinutes(minute), Events.alarm("orders", kind));
      }
      fleet.at(start.plusHours(1), Events.clearing("orders", kind));
      start = start.plusSeconds(10);
    }
  }

  private static Duration median(List<Fleet> runs, Function<Fleet, Duration> time) {
    return runs.stream()
        .map(time)
        .sorted()
        .toList()
        .get(runs.size() / 2)
        .truncatedTo(ChronoUnit.SECONDS);
  }
}
