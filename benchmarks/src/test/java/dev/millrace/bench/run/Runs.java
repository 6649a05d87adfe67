package dev.millrace.bench.run;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.millrace.bench.contender.Contenders;
import dev.millrace.bench.workload.Cases;
import dev.millrace.bench.workload.Score;
import dev.millrace.bench.workload.service.Timeline;
import dev.millrace.toolkit.Machine;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import org.HdrHistogram.Histogram;
import org.HdrHistogram.HistogramLogWriter;

/** Run folders with made-up scores, written by the code that writes real ones. */
public final class Runs {
  private Runs() {}

  public static Catalogue catalogue(int java, int cores) {
    return new Catalogue(
        new Machine(
            "Test CPU", cores, 1L << 30, "Linux 6", "amd64", "Test VM", "Nobody", java + ".0"),
        java,
        256 << 20,
        new Build("0123456789abcdef", false, Map.of("jmh", "1.37"), List.of(), "cafe"),
        Cases.all(cores),
        Contenders.all().stream().map(ContenderInfo::of).toList());
  }

  public static RunFolder begin(Path path, Preset preset, int rounds, String workloads)
      throws IOException {
    return begin(
        path, catalogue(17, 2), new Selection(preset, names(workloads), List.of()), rounds);
  }

  public static RunFolder begin(Path path, Catalogue catalogue, Selection selection, int rounds)
      throws IOException {
    RunFolder folder = RunFolder.createAt(path);
    folder.save(
        RunDescription.of(catalogue, selection, ForkFlags.with(List.of()))
            .planned(rounds, "", null));
    return folder;
  }

  /** Begins a run whose forks take turns. It adds rounds unless the sampling is null. */
  public static RunFolder beginPaired(Path path, Selection selection, int rounds, Sampling sampling)
      throws IOException {
    RunFolder folder = begin(path, catalogue(17, 2), selection, rounds);
    folder.save(folder.description().planned(rounds, "paired", sampling));
    return folder;
  }

  /** Does what a run does, with made-up scores, and charges each fork its estimated time. */
  public static void simulate(Schedule schedule, ToDoubleFunction<PlannedFork> nanos)
      throws IOException {
    for (List<PlannedFork> set = schedule.next(); !set.isEmpty(); set = schedule.next()) {
      Duration spent =
          set.stream().map(PlannedFork::estimate).reduce(Duration.ZERO, Duration::plus);
      for (PlannedFork planned : set) {
        planned
            .side()
            .folder()
            .save(planned.fork(), measurement(planned.fork(), nanos.applyAsDouble(planned)));
      }
      for (Side side : set.stream().map(PlannedFork::side).distinct().toList()) {
        side.folder()
            .save(side.folder().description().withProgress(spent, set.get(0).fork().round()));
      }
    }
  }

  /** Saves each planned fork with this many nanoseconds, or leaves it out if that is 0. */
  public static RunFolder fill(RunFolder folder, ToDoubleFunction<Fork> nanos) throws IOException {
    RunDescription run = folder.description();
    for (PlannedCase plannedCase : run.cases()) {
      for (String contender : plannedCase.contenders()) {
        for (Fork fork : run.forks(plannedCase, contender)) {
          if (nanos.applyAsDouble(fork) > 0) {
            folder.save(fork, measurement(fork, nanos.applyAsDouble(fork)));
          }
        }
      }
    }
    return folder;
  }

  public static void fail(RunFolder folder, Failure failure) throws IOException {
    folder.save(folder.description().with(failure));
  }

  /** Each operation costs 1.5 us of CPU and 24 bytes. Of 100 waits, two are ten times as long. */
  private static Measurement measurement(Fork fork, double nanos) throws IOException {
    String json =
        """
        {"benchmark": "%s", "mode": "thrpt", "threads": 1, "params": {"contender": "%s"},
         "primaryMetric": {"score": %s, "scoreUnit": "ops/s"},
         "secondaryMetrics": {"operations": {"score": 10, "scoreUnit": "#"},
           "cpuNanos": {"score": 15000, "scoreUnit": "#"},
           "allocatedBytes": {"score": 240, "scoreUnit": "#"}}}
        """
            .formatted(fork.plannedCase().benchmark(), fork.contender(), 1e9 / nanos);
    Optional<String> log = Optional.empty();
    if (fork.plannedCase().score() == Score.WAIT) {
      Histogram waits = new Histogram(3);
      waits.recordValueWithCount((long) nanos, 98);
      waits.recordValueWithCount((long) (nanos * 10), 2);
      ByteArrayOutputStream bytes = new ByteArrayOutputStream();
      new HistogramLogWriter(new PrintStream(bytes, true, StandardCharsets.UTF_8))
          .outputIntervalHistogram(0, 0, waits);
      log = Optional.of(bytes.toString(StandardCharsets.UTF_8));
    }
    return new Measurement(
        (ObjectNode) JsonFiles.MAPPER.readTree(json), log, timeline(fork, nanos));
  }

  /**
   * The first phase runs at the made-up rate and the second at half. 1,000 a second are possible.
   */
  private static Optional<String> timeline(Fork fork, double nanos) throws IOException {
    if (!fork.plannedCase().service()) {
      return Optional.empty();
    }
    double rate = 1e9 / nanos;
    Timeline timeline =
        new Timeline(
            "A load.",
            10,
            List.of(
                new Timeline.Phase("first", 1, rate, 1_000, 4, List.of()),
                new Timeline.Phase("second", 1, rate / 2, 1_000, 2.5, List.of())),
            fork.contender().startsWith("millrace")
                ? List.of(
                    new Timeline.Point(0.5, rate, 4, 0.0),
                    new Timeline.Point(1, 0, 0),
                    new Timeline.Point(1.5, 0, 0, 120.0))
                : List.of());
    return Optional.of(JsonFiles.MAPPER.writeValueAsString(timeline));
  }

  private static List<String> names(String list) {
    return list.isEmpty() ? List.of() : List.of(list.split(","));
  }
}
