package dev.millrace.bench.workload;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;

/** CPU time and heap allocation, from the JVM's per-thread counters, which do not tick in steps. */
record Usage(long cpuNanos, long bytes) {
  static final Usage NONE = new Usage(0, 0);

  private static final ThreadMXBean THREADS =
      ManagementFactory.getPlatformMXBean(ThreadMXBean.class);

  /** Returns what the thread has used since it started. */
  static Usage of(Thread thread) {
    long cpuNanos = THREADS.getThreadCpuTime(thread.getId());
    long bytes = THREADS.getThreadAllocatedBytes(thread.getId());
    if (cpuNanos < 0 || bytes < 0) {
      throw new IllegalStateException("Cannot read what " + thread.getName() + " has used");
    }
    return new Usage(cpuNanos, bytes);
  }

  Usage plus(Usage other) {
    return new Usage(cpuNanos + other.cpuNanos, bytes + other.bytes);
  }

  Usage minus(Usage other) {
    return new Usage(cpuNanos - other.cpuNanos, bytes - other.bytes);
  }
}
