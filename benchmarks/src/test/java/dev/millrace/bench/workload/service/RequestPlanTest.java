package dev.millrace.bench.workload.service;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Holds each load to what its phases are for, on an ideal pool and a simulated clock. */
class RequestPlanTest {
  static Stream<OverloadLoad> loads() {
    return Stream.of(
        OverloadLoad.STANDARD,
        OverloadLoad.RESEEDED,
        OverloadLoad.SMALL,
        OverloadLoad.LARGE,
        OverloadLoad.REORDERED);
  }

  @Test
  void everyContenderGetsTheSameRequestsAtThePhasesRates() {
    List<Request> requests = RequestPlan.of(OverloadLoad.STANDARD);
    List<Request> flood =
        requests.stream().filter(each -> each.arrival() >= 8 && each.arrival() < 11).toList();

    assertThat(requests.equals(RequestPlan.of(OverloadLoad.STANDARD))).isTrue();
    assertThat(requests.equals(RequestPlan.of(OverloadLoad.RESEEDED))).isFalse();
    assertThat(flood.size()).isCloseTo(3 * 3 * 1_600, within(400));
    assertThat(flood.stream().mapToDouble(Request::calmSeconds).average().orElseThrow())
        .isCloseTo(0.010, within(0.0002));
  }

  @ParameterizedTest
  @MethodSource("loads")
  void burstsAndMixedTasksCanBeServedInTimeButNotByAShortQueue(OverloadLoad load) {
    Map<String, Timeline.Phase> roomy = simulate(load, Integer.MAX_VALUE);
    Map<String, Timeline.Phase> brief = simulate(load, load.threads());

    for (String name : List.of("bursts", "mixed")) {
      Timeline.Phase phase = roomy.get(name);
      assertThat(phase.perSecond()).as(name).isEqualTo(phase.possiblePerSecond());
      assertThat(phase.outcomes().answered().percentile(100))
          .as(name)
          .isLessThan(load.deadlineMillis() * 1_000L / 2);
      assertThat(brief.get(name).perSecond()).as(name).isLessThan(0.85 * phase.perSecond());
    }
  }

  @ParameterizedTest
  @MethodSource("loads")
  void onlyTheLastPhaseInheritsABacklog(OverloadLoad load) {
    Map<String, Timeline.Phase> roomy = simulate(load, Integer.MAX_VALUE);

    assertThat(roomy.remove("calm again").perSecond()).isZero();
    assertThat(roomy.values()).allMatch(phase -> phase.perSecond() > 0);
    assertThat(load.phases())
        .filteredOn(phase -> phase.shape() == OverloadLoad.Shape.REST)
        .singleElement()
        .matches(rest -> rest.seconds() > load.deadlineSeconds());
  }

  private static Map<String, Timeline.Phase> simulate(OverloadLoad load, int queueLength) {
    List<Request> requests = RequestPlan.of(load);
    Queue<Double> freeAt = new PriorityQueue<>(Collections.nCopies(load.threads(), -1e9));
    Deque<Double> queuedUntil = new ArrayDeque<>();
    List<Fate> fates = new ArrayList<>();
    for (Request request : requests) {
      while (!queuedUntil.isEmpty() && queuedUntil.peek() <= request.arrival()) {
        queuedUntil.remove();
      }
      if (queuedUntil.size() >= queueLength) {
        fates.add(Fate.unanswered(Fate.Kind.REJECTED, request.arrival()));
        continue;
      }
      double start = Math.max(request.arrival(), freeAt.remove());
      queuedUntil.add(start);
      if (load.restEndsBetween(request.arrival(), start)) {
        freeAt.add(start);
        fates.add(Fate.unanswered(Fate.Kind.RAN, start));
      } else {
        double end = start + request.calmSeconds() * load.phaseAt(start).slowdown();
        freeAt.add(end);
        fates.add(new Fate(Fate.Kind.RAN, start, end));
      }
    }
    return new OverloadScore(load, requests, fates)
        .timeline().phases().stream().collect(Collectors.toMap(Timeline.Phase::name, each -> each));
  }
}
