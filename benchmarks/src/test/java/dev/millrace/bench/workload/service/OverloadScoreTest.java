package dev.millrace.bench.workload.service;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.Collections;
import java.util.List;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;

class OverloadScoreTest {
  /** The thread can serve 4 tasks a second, and then 2. */
  private final OverloadLoad load =
      new OverloadLoad(
          1,
          250,
          0,
          500,
          1,
          List.of(
              new OverloadLoad.Phase("calm", 1, 0.5, 1), new OverloadLoad.Phase("slow", 1, 1, 2)));

  @Test
  void onlyAnAnswerWithinTheDeadlineCountsAndForThePhaseOfItsArrival() {
    List<Request> requests =
        DoubleStream.of(-0.1, 0.1, 0.9, 1.1, 1.2, 1.3)
            .mapToObj(at -> new Request(at, 0.25))
            .toList();
    List<Fate> fates =
        List.of(
            ran(-0.1, 0.1),
            ran(0.3, 0.61),
            ran(1.0, 1.3),
            ran(1.3, 1.55),
            Fate.unanswered(Fate.Kind.REJECTED, 1.2),
            ran(1.6, 2.1));

    Timeline timeline = new OverloadScore(load, requests, fates).timeline();

    assertThat(timeline.phases()).map(Timeline.Phase::perSecond).containsExactly(1.0, 1.0);
    // First the arrivals are the limit, and then the thread.
    assertThat(timeline.phases()).map(Timeline.Phase::possiblePerSecond).containsExactly(2.0, 2.0);
    assertThat(timeline.points())
        .map(Timeline.Point::perSecond)
        .containsExactly(4.0, 0.0, 0.0, 0.0, 0.0, 4.0, 4.0, 0.0);
    // A late task has its wait too, at the time when it started.
    assertThat(timeline.points())
        .map(point -> point.waitMillis() == null ? null : Math.round(point.waitMillis() / 10) * 10)
        .containsExactly(null, 200L, null, null, 100L, 200L, 300L, null);
  }

  @Test
  void eachCallerIsCountedOnceWithItsWaitFromThePlannedArrival() {
    List<Fate> fates =
        List.of(
            ran(0.2, 0.45),
            ran(0.5, 0.75),
            Fate.unanswered(Fate.Kind.REJECTED, 0.101),
            Fate.unanswered(Fate.Kind.DROPPED, 0.6),
            Fate.unanswered(Fate.Kind.SKIPPED, 0.4));
    List<Request> requests = Collections.nCopies(fates.size(), new Request(0.1, 0.25));

    Outcomes seen = new OverloadScore(load, requests, fates).timeline().phases().get(0).outcomes();

    assertThat(seen.callers()).isEqualTo(5);
    assertThat(seen.late()).isOne();
    assertThat(seen.untold()).isOne();
    assertThat(seen.answered().percentile(99)).isCloseTo(100_000, withinPercentage(1));
    assertThat(seen.refused().percentile(50)).isCloseTo(1_000, withinPercentage(1));
    assertThat(seen.refused().percentile(99)).isCloseTo(500_000, withinPercentage(1));
  }

  private static Fate ran(double start, double end) {
    return new Fate(Fate.Kind.RAN, start, end);
  }
}
