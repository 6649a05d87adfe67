package dev.millrace.bench.workload;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.concurrent.atomic.LongAdder;

/**
 * Reads what threads have used so far, from the JVM's per-thread counters, which do not tick in
 * steps. It reads every Java thread, so a pool's helpers and the carriers of virtual threads count
 * too. The collector's and the compiler's threads are not Java threads.
 */
final class UsageMeter {
  private static final ThreadMXBean THREADS =
      ManagementFactory.getPlatformMXBean(ThreadMXBean.class);

  private static final LongAdder ENDED_CPU_NANOS = new LongAdder();
  private static final LongAdder ENDED_BYTES = new LongAdder();

  private static final int REST_MILLIS = 2;
  private static final int MOST_LOOKS = 5;

  /** Less than one wake-up costs. */
  private static final long RESTING_CPU_NANOS = 2_000;

  private UsageMeter() {}

  static Usage thisThread() {
    return new Usage(THREADS.getCurrentThreadCpuTime(), THREADS.getCurrentThreadAllocatedBytes());
  }

  /** Returns the use of every other thread, those that have ended included. */
  static Usage otherThreads() {
    long self = Thread.currentThread().getId();
    long[] ids = THREADS.getAllThreadIds();
    long[] cpuNanos = THREADS.getThreadCpuTime(ids);
    long[] bytes = THREADS.getThreadAllocatedBytes(ids);
    Usage total = new Usage(ENDED_CPU_NANOS.sum(), ENDED_BYTES.sum());
    for (int i = 0; i < ids.length; i++) {
      // A thread that ended since it was listed reads as negative, and is in the sums above.
      if (ids[i] != self && cpuNanos[i] >= 0 && bytes[i] >= 0) {
        total = total.plus(new Usage(cpuNanos[i], bytes[i]));
      }
    }
    return total;
  }

  static Usage allThreads() {
    return otherThreads().plus(thisThread());
  }

  /**
   * Waits some milliseconds for a pause in which no other thread uses CPU, and says if one came.
   */
  static boolean otherThreadsComeToRest() throws InterruptedException {
    for (int look = 0; look < MOST_LOOKS; look++) {
      Usage before = otherThreads();
      Thread.sleep(REST_MILLIS);
      if (otherThreads().minus(before).cpuNanos() < RESTING_CPU_NANOS) {
        return true;
      }
    }
    return false;
  }

  /** Adds this thread's use to the totals, since the JVM forgets its counters when it ends. */
  static void threadEnding() {
    ENDED_CPU_NANOS.add(THREADS.getCurrentThreadCpuTime());
    ENDED_BYTES.add(THREADS.getCurrentThreadAllocatedBytes());
  }
}
