package dev.millrace.bench.workload.service;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Turns the times at which requests were answered into a timeline. */
final class OverloadScore {
  private static final double POINT_SECONDS = 0.25;

  private final OverloadLoad load;
  private final List<Request> requests;
  private final double[] answeredAt;

  /** Takes each request's time of answer, which is infinite if it got none. */
  OverloadScore(OverloadLoad load, List<Request> requests, double[] answeredAt) {
    this.load = load;
    this.requests = requests;
    this.answeredAt = answeredAt;
  }

  Timeline timeline() {
    List<Timeline.Phase> phases = new ArrayList<>();
    double start = 0;
    for (OverloadLoad.Phase phase : load.phases()) {
      phases.add(score(phase, start));
      start += phase.seconds();
    }
    return new Timeline(load.describe(), requests.size(), phases, points());
  }

  /** An answer counts for the phase in which its caller arrived. */
  private Timeline.Phase score(OverloadLoad.Phase phase, double start) {
    int arrived = 0;
    int answered = 0;
    for (int i = 0; i < requests.size(); i++) {
      double arrival = requests.get(i).arrival();
      if (arrival >= start && arrival < start + phase.seconds()) {
        arrived++;
        answered += inTime(i) ? 1 : 0;
      }
    }
    double possible = Math.min(arrived / phase.seconds(), load.capacity() / phase.slowdown());
    return new Timeline.Phase(
        phase.name(),
        phase.seconds(),
        answered / phase.seconds(),
        possible,
        load.threads(),
        List.of());
  }

  /** Here an answer counts when it is given, so that the line shows what the threads did. */
  private List<Timeline.Point> points() {
    int[] answers = new int[(int) (load.seconds() / POINT_SECONDS)];
    for (int i = 0; i < requests.size(); i++) {
      double point = answeredAt[i] / POINT_SECONDS;
      if (inTime(i) && point >= 0 && point < answers.length) {
        answers[(int) point]++;
      }
    }
    return IntStream.range(0, answers.length)
        .mapToObj(
            i ->
                new Timeline.Point(
                    (i + 0.5) * POINT_SECONDS, answers[i] / POINT_SECONDS, load.threads()))
        .toList();
  }

  private boolean inTime(int request) {
    return answeredAt[request] - requests.get(request).arrival() <= load.deadlineMillis() / 1e3;
  }
}
