package dev.millrace.bench.workload;

import org.openjdk.jmh.annotations.AuxCounters;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/**
 * What an iteration cost, which JMH sums over threads and iterations and saves as secondary
 * metrics. Each workload says what to charge, since a profiler would also count its fixtures.
 */
@State(Scope.Thread)
@AuxCounters(AuxCounters.Type.EVENTS)
public class Cost {
  private Usage used = Usage.NONE;
  private long count;

  void record(Usage used, long count) {
    this.used = used;
    this.count = count;
  }

  /** Returns the CPU time charged. */
  public long cpuNanos() {
    return used.cpuNanos();
  }

  /** Returns the heap bytes charged. */
  public long allocatedBytes() {
    return used.bytes();
  }

  /** Returns how many operations those paid for. */
  public long operations() {
    return count;
  }
}
