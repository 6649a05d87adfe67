package dev.millrace.bench.workload;

import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.infra.BenchmarkParams;

/** A workload of bursts, each run to completion, so that no backlog can pass for speed. */
@OperationsPerInvocation(Bursts.SIZE)
@SuppressWarnings("NullAway.Init") // JMH calls plan first.
public abstract class BurstWorkload extends SteadyStateWorkload {
  Bursts bursts;

  /** Makes this submitter's tasks. */
  @Setup
  public void plan(BenchmarkParams benchmark) {
    bursts = new Bursts(Shape.of(benchmark));
  }
}
