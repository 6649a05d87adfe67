package dev.millrace.control;

import dev.millrace.policy.PoolLimits;
import java.util.List;
import java.util.function.ToIntFunction;

/** The most threads and the largest queue that a change may ask for. */
record Ceilings(int threads, int queueCapacity) {
  private static final int UNBOUNDED = Integer.MAX_VALUE;

  static final Ceilings DEFAULT = new Ceilings(PoolLimits.DEFAULT_THREAD_CEILING, UNBOUNDED);

  Ceilings {
    if (threads < 1 || queueCapacity < 1) {
      throw new IllegalArgumentException(
          "Ceilings must be at least 1, but are " + threads + " and " + queueCapacity);
    }
  }

  /**
   * Throws if the wanted limits pass both a ceiling and what the pool has been granted.
   *
   * @param granted its present limits, and those that its owner gave it
   */
  void check(PoolLimits wanted, List<PoolLimits> granted) {
    if (passes(threads, PoolLimits::coreThreads, wanted, granted)) {
      throw refusal("coreThreads must not pass its ceiling of " + threads, "thread");
    }
    if (passes(threads, PoolLimits::maxThreads, wanted, granted)) {
      throw refusal("maxThreads must not pass its ceiling of " + threads, "thread");
    }
    if (passes(queueCapacity, PoolLimits::queueCapacity, wanted, granted)) {
      throw refusal("queueCapacity must not pass its ceiling of " + queueCapacity, "queue");
    }
    if (wanted.maxThreads() > threads
        && granted.stream().noneMatch(limits -> allowsGrowth(limits, wanted))) {
      throw refusal(
          "with a queueCapacity of "
              + wanted.queueCapacity()
              + ", a full queue would start threads past the ceiling of "
              + threads
              + ", so give a maxThreads within that",
          "thread");
    }
  }

  private static boolean passes(
      int ceiling, ToIntFunction<PoolLimits> limit, PoolLimits wanted, List<PoolLimits> granted) {
    int value = limit.applyAsInt(wanted);
    return value > ceiling && granted.stream().mapToInt(limit).allMatch(other -> value > other);
  }

  /**
   * A pool grows beyond its core when its queue is full. If it has no maximum, or its queue no
   * bound, then only the queue's length holds its threads back, and nobody has chosen their number.
   */
  private static boolean allowsGrowth(PoolLimits granted, PoolLimits wanted) {
    boolean chosen = granted.maxThreads() < UNBOUNDED && granted.queueCapacity() < UNBOUNDED;
    return wanted.maxThreads() <= granted.maxThreads()
        && (chosen || wanted.queueCapacity() >= granted.queueCapacity());
  }

  private static IllegalArgumentException refusal(String reason, String ceiling) {
    return new IllegalArgumentException(
        reason
            + ". The application can lift the ceiling with PoolRegistry.setCeilings, or millrace."
            + ceiling
            + "-ceiling under Spring Boot");
  }
}
