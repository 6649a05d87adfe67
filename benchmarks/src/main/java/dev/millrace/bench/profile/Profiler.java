package dev.millrace.bench.profile;

import com.fasterxml.jackson.databind.JsonNode;
import dev.millrace.bench.run.ForkFailedException;
import dev.millrace.bench.run.ForkLauncher;
import dev.millrace.bench.run.PlannedCase;
import dev.millrace.bench.workload.Cases;
import dev.millrace.bench.workload.Score;
import dev.millrace.toolkit.TempFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import one.convert.Arguments;
import one.convert.JfrToFlame;

/** Takes profiles of one case that can be set side by side. */
public final class Profiler {
  /** A fork measures for about half a second, which gives too few samples. */
  private static final int ITERATIONS_FACTOR = 10;

  private final Sampler sampler;
  private final int iterations;

  /** As last measured. An older build does not measure it, but has the same kernel and sampler. */
  private double sampleNanos = (double) Sampler.PERIOD.toNanos();

  /** Prepares to profile a case of this build. */
  public Profiler(Sampler sampler, PlannedCase plannedCase) {
    this.sampler = sampler;
    iterations = ITERATIONS_FACTOR * Cases.measuredIterations(plannedCase.benchmark());
  }

  /** Runs the subject's fork under the sampler, and writes its files into the folder. */
  public Profile take(ForkLauncher launcher, Subject subject, Path folder)
      throws IOException, InterruptedException, ForkFailedException {
    // The sampler writes elsewhere first, since async-profiler's options cannot hold every path.
    Path written = launcher.tempFile("profile.jfr");
    JsonNode result = launcher.measure(subject.fork(), options(written)).result();
    Path recording = Files.move(written, Files.createDirectories(folder).resolve("profile.jfr"));
    Map<String, Long> samples = TopFrames.count(recording);
    calibrate(samples, total(result, ForkProfiler.PROCESS_CPU));
    double operations = total(result, "operations");
    return new Profile(
        subject.name(),
        samples,
        sampleNanos,
        operations,
        subject.fork().plannedCase().score() == Score.TIME
            ? OptionalDouble.of(elapsedNanos(result))
            : OptionalDouble.empty(),
        total(result, "cpuNanos") / operations,
        total(result, "allocatedBytes") / operations,
        result.path("secondaryMetrics").has(ForkProfiler.SWITCHES)
            ? OptionalDouble.of(total(result, ForkProfiler.SWITCHES) / operations)
            : OptionalDouble.empty(),
        flameGraph(recording, subject.label()),
        recording);
  }

  /** Returns how far the launcher's fork has come, for people. Any thread may call it. */
  public String stage(ForkLauncher launcher) {
    try {
      long begun =
          TempFolder.read(launcher.tempFile("jmh.txt"))
              .lines()
              .filter(line -> line.startsWith("Iteration "))
              .count();
      return begun == 0 ? "warming up" : "sampling, " + 100 * (begun - 1) / iterations + "%";
    } catch (IOException closedMeanwhile) {
      return "stopping";
    }
  }

  private List<String> options(Path recording) {
    return List.of(
        "-f",
        "1",
        "-i",
        String.valueOf(iterations),
        "-tu",
        "ns",
        "-prof",
        ForkProfiler.option(sampler, recording),
        // Without these, a sample inside inlined code is put down to the nearest safepoint.
        "-jvmArgsAppend=-XX:+UnlockDiagnosticVMOptions -XX:+DebugNonSafepoints");
  }

  /**
   * A kernel's timer may tick more slowly than async-profiler asks. The Flight Recorder misses all
   * CPU time outside Java code, so its samples must not be scaled up to the process's.
   */
  private void calibrate(Map<String, Long> samples, double processCpuNanos) {
    if (sampler == Sampler.ASYNC && processCpuNanos > 0 && !samples.isEmpty()) {
      sampleNanos = processCpuNanos / samples.values().stream().mapToDouble(n -> (double) n).sum();
    }
  }

  private static Path flameGraph(Path recording, String title) throws IOException {
    Path page = recording.resolveSibling("flame.html");
    Arguments arguments = new Arguments("--dot");
    arguments.title = title;
    arguments.output = "html";
    JfrToFlame.convert(recording.toString(), page.toString(), arguments);
    return page;
  }

  private static double elapsedNanos(JsonNode result) {
    double score = result.path("primaryMetric").path("score").asDouble();
    return result.path("mode").asText().equals("thrpt") ? 1 / score : score;
  }

  private static double total(JsonNode result, String counter) {
    return result.path("secondaryMetrics").path(counter).path("score").asDouble();
  }
}
