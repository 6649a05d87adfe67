package dev.millrace.control;

import dev.millrace.policy.PoolLimits;
import java.util.function.ToIntFunction;

/**
 * The sizes that a pool's owner has given it. A change may go back to them, whatever the ceilings.
 *
 * @param first as of its registration
 * @param latest those, with each size that has since been set outside the registry
 */
record OwnersLimits(PoolLimits first, PoolLimits latest) {
  /** Returns these after a change outside the registry. A size that it left is not the owner's. */
  OwnersLimits afterChange(PoolLimits from, PoolLimits to) {
    int core = newest(PoolLimits::coreThreads, from, to);
    int max = Math.max(core, newest(PoolLimits::maxThreads, from, to));
    int capacity = newest(PoolLimits::queueCapacity, from, to);
    return new OwnersLimits(first, latest.withThreads(core, max).withQueueCapacity(capacity));
  }

  private int newest(ToIntFunction<PoolLimits> size, PoolLimits from, PoolLimits to) {
    return size.applyAsInt(size.applyAsInt(from) == size.applyAsInt(to) ? latest : to);
  }
}
