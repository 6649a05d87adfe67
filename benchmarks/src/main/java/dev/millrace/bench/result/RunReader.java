package dev.millrace.bench.result;

import dev.millrace.bench.run.Fork;
import dev.millrace.bench.run.PlannedCase;
import dev.millrace.bench.run.RunDescription;
import dev.millrace.bench.run.RunFolder;
import dev.millrace.bench.workload.Score;
import dev.millrace.bench.workload.service.Timeline;
import dev.millrace.toolkit.BadFileException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/** Reads a run folder: a row for each contender on each case, with every score as a time. */
public final class RunReader {
  private RunReader() {}

  static Results read(RunFolder folder, Path source) throws IOException {
    RunDescription run = folder.description();
    List<Row> rows = new ArrayList<>();
    List<Row> missing = new ArrayList<>();
    List<ServiceResult> services = new ArrayList<>();
    for (PlannedCase plannedCase :
        run.selection().preset().measures() ? run.cases() : List.<PlannedCase>of()) {
      List<Row> found = rowsOf(folder, run, plannedCase);
      rows.addAll(found);
      if (plannedCase.service()) {
        ServiceResult.read(folder, run, plannedCase).ifPresent(services::add);
      }
      for (String contender : plannedCase.contenders()) {
        if (found.stream().noneMatch(row -> row.member().equals(contender))) {
          missing.add(
              missing(
                  plannedCase,
                  contender,
                  run.failed(plannedCase, contender)
                      ? "a fork failed"
                      : "the run ended before its first fork"));
        }
      }
    }

    return new Results(
        source,
        Optional.of(run),
        Environment.of(run),
        rows,
        missing,
        services,
        finished(folder, run));
  }

  private static Set<Fork> finished(RunFolder folder, RunDescription run) {
    Set<Fork> finished = new LinkedHashSet<>();
    for (PlannedCase plannedCase : run.cases()) {
      for (String contender : plannedCase.contenders()) {
        run.possibleForks(plannedCase, contender).stream()
            .filter(folder::holds)
            .forEach(finished::add);
      }
    }
    return finished;
  }

  /** Returns the rows of one case, for those who have a fork and have not failed. */
  public static List<Row> rowsOf(RunFolder folder, RunDescription run, PlannedCase plannedCase)
      throws IOException {
    List<Row> rows = new ArrayList<>();
    for (String contender : plannedCase.contenders()) {
      List<Fork> finished =
          run.possibleForks(plannedCase, contender).stream().filter(folder::holds).toList();
      if (!finished.isEmpty() && !run.failed(plannedCase, contender)) {
        rows.add(row(folder, run, finished));
      }
    }
    return rows;
  }

  private static Row missing(PlannedCase plannedCase, String contender, String fault) {
    Key key =
        new Key(
            plannedCase.benchmark(),
            Key.UNKNOWN,
            0,
            1,
            params(plannedCase, Map.of("contender", contender)),
            1,
            plannedCase.revision());
    return new Row(
        key,
        plannedCase.id(),
        contender,
        Map.of(),
        List.of(),
        new TreeMap<>(),
        List.of(),
        Optional.empty(),
        Caveats.ofFault(fault));
  }

  private static Row row(RunFolder folder, RunDescription run, List<Fork> forks)
      throws IOException {
    PlannedCase plannedCase = forks.get(0).plannedCase();
    List<JmhResult> results = new ArrayList<>();
    WaitHistograms waits = new WaitHistograms();
    List<Timeline> timelines = new ArrayList<>();
    for (Fork fork : forks) {
      results.add(only(folder.resultFile(fork)));
      if (plannedCase.score() == Score.WAIT) {
        waits.add(folder.waitLogFile(fork));
      } else if (plannedCase.service()) {
        timelines.add(ServiceResult.timelineOf(folder, fork));
      }
    }
    Map<Metric, Sample> samples = costs(results);
    SortedMap<Double, Double> percentiles = new TreeMap<>();
    String mode = Key.COST;
    if (plannedCase.score() == Score.TIME) {
      mode = results.get(0).mode();
      samples.put(
          Metric.SCORE,
          Sample.ofScores(Unit.NANOS, results.stream().map(RunReader::nanos).toList()));
    } else if (plannedCase.score() == Score.WAIT) {
      mode = Key.WAIT;
      samples.put(Metric.SCORE, waits.at(50));
      samples.put(Metric.P99, waits.at(99));
      percentiles = waits.curve();
    }
    Rounds rounds = new Rounds(run.pairingId(), forks.stream().map(Fork::round).toList());
    samples.replaceAll((metric, sample) -> sample.in(rounds));
    Key key = results.get(0).key(mode).withRevision(plannedCase.revision());
    return new Row(
        key.with(key.benchmark(), params(plannedCase, key.params())),
        plannedCase.id(),
        forks.get(0).contender(),
        samples,
        plannedCase.service()
            ? RunFigures.ofPhases(timelines, rounds)
            : RunFigures.of(plannedCase, samples, total(results.get(0), "operations")),
        percentiles,
        List.of(),
        Optional.empty(),
        Caveats.NONE);
  }

  /**
   * The points of a sweep share a benchmark, so their keys need more. No field can be named "case".
   */
  private static Map<String, String> params(PlannedCase plannedCase, Map<String, String> ofJmh) {
    Map<String, String> params = new TreeMap<>(ofJmh);
    plannedCase.rowOf().ifPresent(any -> params.put("case", plannedCase.id()));
    return params;
  }

  private static JmhResult only(Path file) throws IOException {
    List<JmhResult> results = JmhResult.readAll(file);
    Optional<String> fault = results.get(0).caveats().fault();
    if (fault.isPresent()) {
      throw new BadFileException(file, fault.get());
    }
    if (results.size() > 1 || results.get(0).scores().size() != 1) {
      throw new BadFileException(file, "it should hold the score of one fork");
    }
    return results.get(0);
  }

  /**
   * Returns a fork's total time over its total work. JMH's own score is the mean of the iterations'
   * rates, in which one that took long counts no more than one that did not.
   */
  private static double nanos(JmhResult fork) {
    Unit unit = fork.unit().unit();
    List<Double> rates = fork.primaryMetric().firstForksIterations();
    List<Double> work =
        fork.secondary("operations").map(JmhMetric::firstForksIterations).orElse(List.of());
    if (unit != Unit.PER_SECOND || rates.isEmpty() || rates.size() != work.size()) {
      return unit.cost(fork.scores().get(0));
    }
    double totalWork = 0;
    double totalNanos = 0;
    for (int i = 0; i < rates.size(); i++) {
      totalWork += work.get(i);
      totalNanos += work.get(i) * unit.cost(rates.get(i) * fork.unit().factor());
    }
    return totalNanos / totalWork;
  }

  private static Map<Metric, Sample> costs(List<JmhResult> forks) {
    Map<Metric, Sample> samples = new EnumMap<>(Metric.class);
    perOperation(forks, "cpuNanos", Unit.NANOS).ifPresent(cpu -> samples.put(Metric.CPU, cpu));
    perOperation(forks, "allocatedBytes", Unit.BYTES)
        .ifPresent(bytes -> samples.put(Metric.BYTES, bytes));
    perOperation(forks, "rejections", Unit.COUNT)
        .ifPresent(rejections -> samples.put(Metric.REJECTIONS, rejections));
    return samples;
  }

  private static Optional<Sample> perOperation(List<JmhResult> forks, String counter, Unit unit) {
    List<Double> each =
        forks.stream()
            .map(fork -> total(fork, counter) / total(fork, "operations"))
            .filter(Double::isFinite)
            .toList();
    return each.isEmpty() ? Optional.empty() : Optional.of(Sample.ofCosts(unit, each));
  }

  private static double total(JmhResult fork, String counter) {
    return fork.secondary(counter).map(metric -> metric.score().value()).orElse(Double.NaN);
  }
}
