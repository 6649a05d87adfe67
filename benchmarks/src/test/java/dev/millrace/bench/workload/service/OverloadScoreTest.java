package dev.millrace.bench.workload.service;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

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
    double[] answeredAt = {0.1, 0.61, 1.3, 1.55, Double.POSITIVE_INFINITY, 2.1};

    Timeline timeline = new OverloadScore(load, requests, answeredAt).timeline();

    assertThat(timeline.phases()).map(Timeline.Phase::perSecond).containsExactly(1.0, 1.0);
    // First the arrivals are the limit, and then the thread.
    assertThat(timeline.phases()).map(Timeline.Phase::possiblePerSecond).containsExactly(2.0, 2.0);
    assertThat(timeline.points())
        .map(Timeline.Point::perSecond)
        .containsExactly(4.0, 0.0, 0.0, 0.0, 0.0, 4.0, 4.0, 0.0);
  }

  @Test
  void everyContenderGetsTheSameRequestsAtThePhasesRates() {
    List<Request> requests = OverloadLoad.STANDARD.requests();

    assertThat(requests.equals(OverloadLoad.STANDARD.requests())).isTrue();
    assertThat(requests.equals(OverloadLoad.RESEEDED.requests())).isFalse();
    assertThat(requests.stream().filter(each -> each.arrival() >= 2 && each.arrival() < 5).count())
        .isCloseTo(3 * 3 * 1_600L, within(400L));
    assertThat(requests.stream().mapToDouble(Request::calmSeconds).average().orElseThrow())
        .isCloseTo(0.010, within(0.0001));
  }
}
