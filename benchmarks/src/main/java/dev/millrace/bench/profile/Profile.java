package dev.millrace.bench.profile;

import com.fasterxml.jackson.databind.JsonNode;
import dev.millrace.bench.run.Fork;
import dev.millrace.bench.run.ForkFailedException;
import dev.millrace.bench.run.ForkLauncher;
import dev.millrace.bench.workload.Cases;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordedMethod;
import jdk.jfr.consumer.RecordedStackTrace;
import jdk.jfr.consumer.RecordingFile;
import one.convert.Arguments;
import one.convert.JfrToFlame;

/**
 * Where one contender's time went on one case.
 *
 * @param samples how often each method was itself running, by name
 * @param cpuNanos CPU time for one operation
 * @param bytes heap allocation for one operation
 * @param switches context switches for one operation, where the operating system counts them
 * @param flameGraph the page that shows every stack
 * @param recording the samples, for other tools
 */
public record Profile(
    Map<String, Long> samples,
    double cpuNanos,
    double bytes,
    OptionalDouble switches,
    Path flameGraph,
    Path recording) {

  /** A fork measures for about half a second, which gives too few samples. */
  private static final int ITERATIONS_FACTOR = 10;

  /** Runs the fork under a sampler, and writes its files into the folder. */
  public static Profile take(ForkLauncher launcher, Fork fork, Sampler sampler, Path folder)
      throws IOException, InterruptedException, ForkFailedException {
    Path recording = folder.resolve("profile.jfr");
    Path flameGraph = folder.resolve("flame.html");
    // The sampler writes elsewhere first, since async-profiler's options cannot hold every path.
    Path written = launcher.tempFile("profile.jfr");
    List<String> options =
        List.of(
            "-f",
            "1",
            "-i",
            String.valueOf(
                ITERATIONS_FACTOR * Cases.measuredIterations(fork.plannedCase().benchmark())),
            "-prof",
            ForkProfiler.option(sampler, written),
            // Without these, a sample inside inlined code is put down to the nearest safepoint.
            "-jvmArgsAppend=-XX:+UnlockDiagnosticVMOptions -XX:+DebugNonSafepoints");
    JsonNode counters = launcher.measure(fork, options).result().path("secondaryMetrics");
    Files.move(written, recording);
    Arguments arguments = new Arguments("--dot");
    arguments.title = fork.label();
    arguments.output = "html";
    JfrToFlame.convert(recording.toString(), flameGraph.toString(), arguments);
    return new Profile(
        topFrames(recording),
        perOperation(counters, "cpuNanos"),
        perOperation(counters, "allocatedBytes"),
        counters.has(ForkProfiler.SWITCHES)
            ? OptionalDouble.of(perOperation(counters, ForkProfiler.SWITCHES))
            : OptionalDouble.empty(),
        flameGraph,
        recording);
  }

  private static double perOperation(JsonNode counters, String name) {
    return counters.path(name).path("score").asDouble()
        / counters.path("operations").path("score").asDouble();
  }

  private static Map<String, Long> topFrames(Path recording) throws IOException {
    Map<String, Long> samples = new HashMap<>();
    try (RecordingFile file = new RecordingFile(recording)) {
      while (file.hasMoreEvents()) {
        RecordedEvent event = file.readEvent();
        RecordedStackTrace stack = event.getStackTrace();
        if (event.getEventType().getName().equals("jdk.ExecutionSample")
            && stack != null
            && !stack.getFrames().isEmpty()) {
          samples.merge(name(stack.getFrames().get(0).getMethod()), 1L, Long::sum);
        }
      }
    }
    return samples;
  }

  private static String name(RecordedMethod method) {
    String type = method.getType().getName();
    return type.isEmpty() ? method.getName() : type + "." + method.getName();
  }
}
