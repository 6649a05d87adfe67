package dev.millrace.observe;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.HashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;

/**
 * Measures how many cores a changing set of threads keeps busy. One thread at a time may use it.
 */
public final class CpuMeter {
  private Map<Long, Long> cpuNanos = Map.of();
  private long readAt;

  /**
   * Returns the cores that these threads have used, on average, since the last call. It is NaN on
   * the first call, and where the JVM does not measure their CPU time, as for virtual threads.
   */
  public double coresUsed(List<Thread> threads) {
    Map<Long, Long> before = cpuNanos;
    long elapsed = System.nanoTime() - readAt;
    cpuNanos = cpuNanosOf(threads);
    readAt += elapsed;
    return coresUsed(before, cpuNanos, elapsed);
  }

  /** Returns the CPU time of each thread that has one, by its id. */
  public static Map<Long, Long> cpuNanosOf(List<Thread> threads) {
    Map<Long, Long> times = new HashMap<>();
    for (Thread thread : threads) {
      ThreadMXBean jvm = ManagementFactory.getThreadMXBean();
      long time = jvm.isThreadCpuTimeSupported() ? jvm.getThreadCpuTime(thread.getId()) : -1;
      if (time >= 0) {
        times.put(thread.getId(), time);
      }
    }
    return times;
  }

  /** Returns the cores that were used by the threads in both readings, or NaN if there are none. */
  public static double coresUsed(Map<Long, Long> before, Map<Long, Long> after, long elapsed) {
    LongSummaryStatistics used =
        after.entrySet().stream()
            .filter(thread -> before.containsKey(thread.getKey()))
            .mapToLong(thread -> thread.getValue() - before.getOrDefault(thread.getKey(), 0L))
            .summaryStatistics();
    return used.getCount() == 0 ? Double.NaN : (double) used.getSum() / elapsed;
  }
}
