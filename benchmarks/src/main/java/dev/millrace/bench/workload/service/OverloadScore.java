package dev.millrace.bench.workload.service;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Turns what became of each request into a timeline. */
final class OverloadScore {
  private static final double POINT_SECONDS = 0.25;

  private final OverloadLoad load;
  private final List<Request> requests;
  private final List<Fate> fates;

  /** Takes a fate for each request, in the same order. */
  OverloadScore(OverloadLoad load, List<Request> requests, List<Fate> fates) {
    this.load = load;
    this.requests = requests;
    this.fates = fates;
  }

  Timeline timeline() {
    List<Timeline.Phase> phases = new ArrayList<>();
    double start = 0;
    double rest = 0;
    for (OverloadLoad.Phase phase : load.phases()) {
      if (phase.shape() == OverloadLoad.Shape.REST) {
        rest += phase.seconds();
      } else {
        phases.add(score(phase, arrivals(start, start + phase.seconds()), rest));
        rest = 0;
      }
      start += phase.seconds();
    }
    return new Timeline(load.describe(), requests.size(), phases, points());
  }

  /** A request counts for the phase in which its caller arrived. */
  private int[] arrivals(double start, double end) {
    return IntStream.range(0, requests.size())
        .filter(i -> requests.get(i).arrival() >= start && requests.get(i).arrival() < end)
        .toArray();
  }

  private Timeline.Phase score(OverloadLoad.Phase phase, int[] arrivals, double restSeconds) {
    Outcomes outcomes = outcomes(arrivals);
    double work =
        phase.slowdown()
            * IntStream.of(arrivals).mapToDouble(i -> requests.get(i).calmSeconds()).sum();
    double servable = Math.min(1, load.threads() * phase.seconds() / work);
    return new Timeline.Phase(
        phase.name(),
        phase.seconds(),
        outcomes.answered().count() / phase.seconds(),
        servable * arrivals.length / phase.seconds(),
        load.threads(),
        List.of(),
        restSeconds,
        outcomes);
  }

  private Outcomes outcomes(int[] arrivals) {
    List<Double> answered = new ArrayList<>();
    List<Double> refused = new ArrayList<>();
    long late = 0;
    long untold = 0;
    for (int i : arrivals) {
      double wait = fates.get(i).leftAt() - requests.get(i).arrival();
      switch (fates.get(i).kind()) {
        case RAN -> {
          if (inTime(i)) {
            answered.add(wait);
          } else {
            late++;
          }
        }
        case REJECTED, DROPPED -> refused.add(wait);
        case SKIPPED -> untold++;
      }
    }
    return new Outcomes(
        WaitCounts.ofSeconds(answered), WaitCounts.ofSeconds(refused), late, untold);
  }

  /** Here an answer counts when it is given, so that the line shows what the threads did. */
  private List<Timeline.Point> points() {
    int[] answers = new int[(int) (load.seconds() / POINT_SECONDS)];
    for (int i = 0; i < requests.size(); i++) {
      double point = fates.get(i).answeredAt() / POINT_SECONDS;
      if (inTime(i) && point >= 0 && point < answers.length) {
        answers[(int) point]++;
      }
    }
    Map<Integer, List<Double>> waits = waitsByPoint();
    return IntStream.range(0, answers.length)
        .mapToObj(
            i ->
                new Timeline.Point(
                    (i + 0.5) * POINT_SECONDS,
                    answers[i] / POINT_SECONDS,
                    load.threads(),
                    medianMillis(waits.get(i))))
        .toList();
  }

  /** A wait counts when its task starts. A task that a rest has cut short did no work. */
  private Map<Integer, List<Double>> waitsByPoint() {
    Map<Integer, List<Double>> waits = new HashMap<>();
    for (int i = 0; i < requests.size(); i++) {
      Fate fate = fates.get(i);
      if (Double.isFinite(fate.answeredAt())) {
        waits
            .computeIfAbsent(
                (int) Math.floor(fate.leftAt() / POINT_SECONDS), point -> new ArrayList<>())
            .add(fate.leftAt() - requests.get(i).arrival());
      }
    }
    return waits;
  }

  private static @Nullable Double medianMillis(@Nullable List<Double> waits) {
    return waits == null ? null : WaitCounts.ofSeconds(waits).percentile(50) / 1e3;
  }

  private boolean inTime(int request) {
    return fates.get(request).answeredAt() - requests.get(request).arrival()
        <= load.deadlineSeconds();
  }
}
