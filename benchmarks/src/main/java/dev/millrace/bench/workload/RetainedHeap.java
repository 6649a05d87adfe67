package dev.millrace.bench.workload;

import java.lang.management.ManagementFactory;
import java.lang.management.MemoryMXBean;

/** Weighs what is alive on the heap. Every other meter counts what was allocated. */
final class RetainedHeap {
  private RetainedHeap() {}

  static Usage now() {
    long cpuNanos = UsageMeter.allThreads().cpuNanos();
    MemoryMXBean memory = ManagementFactory.getMemoryMXBean();
    memory.gc();
    return new Usage(cpuNanos, memory.getHeapMemoryUsage().getUsed());
  }

  static Usage growthSince(Usage atStart) {
    Usage used = now().minus(atStart);
    return new Usage(used.cpuNanos(), Math.max(0, used.bytes()));
  }
}
