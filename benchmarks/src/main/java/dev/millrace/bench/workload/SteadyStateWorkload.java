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
 * JMH's settings for a workload that repeats in a steady state. An iteration is one turn, and is
 * short: each has a new pool, and the spread of a fork's score falls with the root of their number.
 * A plug-in's workload extends this, and uses a {@link Submitter}.
 */
@State(Scope.Thread)
@BenchmarkMode(Mode.Throughput)
@OutputTimeUnit(TimeUnit.SECONDS)
@Warmup(iterations = 24, time = SteadyStateWorkload.TURN_MILLIS, timeUnit = TimeUnit.MILLISECONDS)
@Measurement(
    iterations = SteadyStateWorkload.TURNS,
    time = SteadyStateWorkload.TURN_MILLIS,
    timeUnit = TimeUnit.MILLISECONDS)
public abstract class SteadyStateWorkload {
  static final int TURNS = 40;
  static final int TURN_MILLIS = 20;

  /**
   * Warm-up iterations for a case whose score depends on a spare core. While the compiler holds
   * one, caller and worker share the other, which is a different experiment.
   */
  static final int UNTIL_COMPILER_RESTS = 90;
}
