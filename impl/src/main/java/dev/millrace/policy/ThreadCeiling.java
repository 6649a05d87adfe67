package dev.millrace.policy;

import java.util.List;
import java.util.Optional;
import java.util.function.ToIntFunction;

/**
 * Stops a typing error in a live change from starting thousands of threads.
 *
 * @param threads the most that a change may ask for, unless the pool has been granted more
 */
public record ThreadCeiling(int threads) {
  private static final int UNBOUNDED = Integer.MAX_VALUE;

  /**
   * {@return why a change must be refused, if it must}
   *
   * @param wanted the limits after the change
   * @param granted the pool's present limits, and those that its owner gave it
   */
  public Optional<String> objectionTo(PoolLimits wanted, List<PoolLimits> granted) {
    if (isPassed(PoolLimits::coreThreads, wanted, granted)) {
      return Optional.of("coreThreads must not pass its ceiling of " + threads);
    }
    if (isPassed(PoolLimits::maxThreads, wanted, granted)) {
      return Optional.of("maxThreads must not pass its ceiling of " + threads);
    }
    if (wanted.maxThreads() > threads
        && granted.stream().noneMatch(limits -> allowsGrowth(limits, wanted))) {
      return Optional.of(
          "with a queueCapacity of "
              + wanted.queueCapacity()
              + ", a full queue would start threads past the ceiling of "
              + threads
              + ", so give a maxThreads within that");
    }
    return Optional.empty();
  }

  private boolean isPassed(
      ToIntFunction<PoolLimits> limit, PoolLimits wanted, List<PoolLimits> granted) {
    int value = limit.applyAsInt(wanted);
    return value > threads && granted.stream().mapToInt(limit).allMatch(other -> value > other);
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
}
