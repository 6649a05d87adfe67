package dev.millrace.bench.result;

import dev.millrace.bench.run.PlannedCase;
import dev.millrace.bench.workload.service.Timeline;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Chooses the figures on which two runs of a case are compared. Every case has at least one. */
final class RunFigures {
  /** A hundredth of a core, over the quarter of a second of {@code idle}. */
  private static final double NEGLIGIBLE_CPU_NANOS = 2.5e6;

  /** In {@code timers.leak}, the heap of a pool that leaks nothing grows by up to a fifth of it. */
  private static final double NEGLIGIBLE_BYTES = 1e6;

  /** A pool that gives so few of the possible answers has collapsed, whatever the exact share. */
  private static final double NEGLIGIBLE_SHARE = 0.05;

  private RunFigures() {}

  /** Returns the figures of a case that is not a service, whose forks did so many operations. */
  static List<JudgedFigure> of(
      PlannedCase plannedCase, Map<Metric, Sample> samples, double operations) {
    Function<Metric, Optional<Sample>> sample = metric -> Optional.ofNullable(samples.get(metric));
    return switch (plannedCase.score()) {
      case TIME -> List.of(JudgedFigure.of("", sample.apply(Metric.SCORE)));
      // A pool can shorten its median wait at the cost of a longer tail, or of more CPU.
      case WAIT ->
          List.of(
              JudgedFigure.of("p50", sample.apply(Metric.SCORE)),
              JudgedFigure.ofTail("p99", sample.apply(Metric.P99)),
              JudgedFigure.of("CPU", sample.apply(Metric.CPU)));
      case COST ->
          List.of(
              plannedCase.weighsMemory()
                  ? JudgedFigure.withFloor(
                      "heap", sample.apply(Metric.BYTES), NEGLIGIBLE_BYTES / operations)
                  : JudgedFigure.withFloor(
                      "CPU", sample.apply(Metric.CPU), NEGLIGIBLE_CPU_NANOS / operations));
    };
  }

  /** Returns the rate of each phase of a service, since a mean would hide a collapse. */
  static List<JudgedFigure> ofPhases(List<Timeline> forks, Rounds rounds) {
    Map<String, List<Timeline.Phase>> byName =
        forks.stream()
            .flatMap(timeline -> timeline.phases().stream())
            .collect(
                Collectors.groupingBy(
                    Timeline.Phase::name, LinkedHashMap::new, Collectors.toList()));
    return byName.values().stream().map(phase -> ofPhase(phase, rounds)).toList();
  }

  private static JudgedFigure ofPhase(List<Timeline.Phase> forks, Rounds rounds) {
    List<Double> rates = forks.stream().map(Timeline.Phase::perSecond).toList();
    return JudgedFigure.withFloor(
        forks.get(0).name(),
        Optional.of(Sample.ofCosts(Unit.PER_SECOND, rates).in(rounds)),
        NEGLIGIBLE_SHARE * forks.get(0).possiblePerSecond());
  }
}
