package dev.millrace.bench.workload;

import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/**
 * JMH's settings for a workload that repeats in a steady state. Most of a fork is warm-up, because
 * the compiler shares the cores with busy workers.
 */
@State(Scope.Thread)
@BenchmarkMode(Mode.Throughput)
@OutputTimeUnit(TimeUnit.SECONDS)
@Warmup(iterations = 6, time = 250, timeUnit = TimeUnit.MILLISECONDS)
@Measurement(iterations = 2, time = 250, timeUnit = TimeUnit.MILLISECONDS)
public abstract class Steady {
  /**
   * Warm-up iterations for a case whose score turns on a spare core. The compiler can hold one for
   * two seconds, and caller and worker then share the other, which is a different experiment.
   */
  static final int UNTIL_COMPILER_RESTS = 10;
}
