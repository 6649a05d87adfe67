package dev.millrace.bench.workload;

import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/** The parameter that every workload has. */
@State(Scope.Benchmark)
@SuppressWarnings("NullAway.Init") // Set by JMH.
public abstract class ContenderParameter {
  /** The id of the pool to measure. */
  @Param("millrace")
  public String contender;
}
