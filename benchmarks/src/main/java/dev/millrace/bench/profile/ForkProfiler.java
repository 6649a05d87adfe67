package dev.millrace.bench.profile;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.infra.IterationParams;
import org.openjdk.jmh.profile.InternalProfiler;
import org.openjdk.jmh.results.AggregationPolicy;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.results.ScalarResult;
import org.openjdk.jmh.runner.IterationType;

/**
 * Runs inside the fork: samples its measured iterations, and counts their CPU time and context
 * switches. With {@code --against}, another build gives it its options and reads its results.
 */
public final class ForkProfiler implements InternalProfiler {
  static final String SWITCHES = "contextSwitches";
  static final String PROCESS_CPU = "processCpuNanos";

  private final Sampler sampler;
  private final Path file;
  private Sampler.@Nullable Stopper sampling;
  private OptionalLong switchesAtStart = OptionalLong.empty();
  private long cpuAtStart;
  private int measured;

  /** Is called by JMH, with the sampler's name, a colon, and the file to write. */
  public ForkProfiler(String options) {
    int colon = options.indexOf(':');
    sampler = Sampler.valueOf(options.substring(0, colon));
    file = Path.of(options.substring(colon + 1));
  }

  /** Returns the value of JMH's {@code -prof} option that installs this. */
  static String option(Sampler sampler, Path file) {
    return ForkProfiler.class.getName() + ":" + sampler.name() + ":" + file;
  }

  @Override
  public String getDescription() {
    return "Stack samples and context switches";
  }

  @Override
  public void beforeIteration(BenchmarkParams benchmark, IterationParams iteration) {
    if (iteration.getType() == IterationType.MEASUREMENT && sampling == null) {
      // The first reading loads a library, which should not be sampled.
      ContextSwitches.soFar();
      processCpuNanos();
      try {
        sampling = sampler.start(file);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
      switchesAtStart = ContextSwitches.soFar();
      cpuAtStart = processCpuNanos();
    }
  }

  @Override
  public Collection<ScalarResult> afterIteration(
      BenchmarkParams benchmark, IterationParams iteration, IterationResult result) {
    if (sampling == null || ++measured < iteration.getCount()) {
      return List.of();
    }
    OptionalLong switches = ContextSwitches.soFar();
    ScalarResult cpu = total(PROCESS_CPU, processCpuNanos() - cpuAtStart);
    sampling.stop();
    if (switches.isEmpty() || switchesAtStart.isEmpty()) {
      return List.of(cpu);
    }
    return List.of(cpu, total(SWITCHES, switches.getAsLong() - switchesAtStart.getAsLong()));
  }

  private static ScalarResult total(String name, long value) {
    return new ScalarResult(name, (double) value, "#", AggregationPolicy.SUM);
  }

  private static long processCpuNanos() {
    return ProcessHandle.current().info().totalCpuDuration().orElse(Duration.ZERO).toNanos();
  }
}
