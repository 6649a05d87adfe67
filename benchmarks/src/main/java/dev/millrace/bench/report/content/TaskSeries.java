package dev.millrace.bench.report.content;

import static java.util.Objects.requireNonNull;

import dev.millrace.bench.result.Curve;
import dev.millrace.bench.result.Ratio;
import dev.millrace.bench.run.PlannedCase;
import dev.millrace.bench.workload.Quantity;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Cases of one run that differ only in the length of their task.
 *
 * @param work what they do; empty for bursts from one submitter, which is the usual series
 * @param cases by that length, in nanoseconds
 */
record TaskSeries(String work, NavigableMap<Long, PlannedCase> cases) {
  private static final List<String> WORKLOADS = List.of("throughput.", "equipped.");

  /** The runs of earlier builds do not record these lengths. */
  private static final Map<String, Long> NANOS_BY_VARIANT =
      Map.of("empty-1", 0L, "200ns", 200L, "1us", 1_000L, "50us", 50_000L);

  /** Returns the series of the plain pool and of the pools with options, then any other sweep's. */
  static List<TaskSeries> allOf(Input input) {
    Map<String, TaskSeries> byFirstCase = new LinkedHashMap<>();
    for (String workload : WORKLOADS) {
      TaskSeries usual = new TaskSeries("", new TreeMap<>());
      NANOS_BY_VARIANT.forEach(
          (variant, nanos) ->
              input
                  .measuredCase(workload + variant)
                  .ifPresent(each -> usual.cases.put(nanos, each)));
      byFirstCase.put(workload + "empty-1", usual);
      // A quick run has options only with four submitters.
      input
          .measuredCase(workload + "empty-4")
          .filter(any -> usual.cases.isEmpty())
          .map(each -> new TaskSeries("4 submitters", new TreeMap<>(Map.of(0L, each))))
          .ifPresent(series -> byFirstCase.put(workload + "empty-4", series));
    }
    for (Curve curve : Curve.allOf(input.run())) {
      if (curve.isOver(Quantity.TASK)) {
        TaskSeries series =
            byFirstCase.computeIfAbsent(
                curve.subject(),
                any -> new TaskSeries(CaseNames.subjectOf(curve), new TreeMap<>()));
        curve
            .cases()
            .forEach(
                each -> series.cases.put(requireNonNull(each.variant()).shape().taskNanos(), each));
      }
    }
    return byFirstCase.values().stream().filter(series -> !series.cases.isEmpty()).toList();
  }

  PlannedCase first() {
    return cases.firstEntry().getValue();
  }

  /** Returns one pool's lead over the baseline, and over the best peer, where it has ratios. */
  List<LeadByTask> leadsOf(Input input, String pool) {
    return Stream.of(
            new LeadByTask(
                input.baselineTitle(first()), ratios(input, pool, this::overSameBaseline)),
            new LeadByTask("the best peer", ratios(input, pool, CaseResults::subjectOverBestPeer)))
        .filter(lead -> !lead.ratios().isEmpty())
        .toList();
  }

  /** A chosen baseline may have run only some of the lengths. */
  private Optional<Ratio> overSameBaseline(CaseResults measured) {
    return measured
        .subjectOverBaseline()
        .filter(any -> measured.baselineTitle().equals(measured.input().baselineTitle(first())));
  }

  private NavigableMap<Long, Ratio> ratios(
      Input input, String pool, Function<CaseResults, Optional<Ratio>> ratio) {
    NavigableMap<Long, Ratio> ratios = new TreeMap<>();
    cases.forEach(
        (nanos, each) ->
            ratio
                .apply(CaseResults.main(input, each).about(pool))
                .ifPresent(found -> ratios.put(nanos, found)));
    return ratios;
  }
}
