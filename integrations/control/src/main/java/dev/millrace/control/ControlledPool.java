package dev.millrace.control;

import dev.millrace.policy.Limit;
import dev.millrace.policy.PoolLimits;
import java.util.OptionalLong;
import java.util.Set;

/**
 * A pool of another kind, as a {@link PoolRegistry} sees it. Any thread may call these methods, and
 * none should block. Any method that a later version adds will have a default.
 */
public interface ControlledPool {
  /** {@return what sort of pool it is, such as {@code Jetty}} */
  String kind();

  /** {@return its present limits} An unbounded queue has the capacity {@link Integer#MAX_VALUE}. */
  PoolLimits limits();

  /** {@return the {@linkplain Limit#key keys} of the limits that {@link #resize} can change} */
  default Set<String> changeableKeys() {
    return Set.of(Limit.CORE_THREADS.key(), Limit.MAX_THREADS.key(), Limit.KEEP_ALIVE.key());
  }

  /**
   * Throws if the pool cannot have these limits, and changes nothing. The registry checks every
   * pool of a document before it resizes any.
   *
   * @param limits differ from the present ones only in {@link #changeableKeys}
   * @throws IllegalArgumentException naming the key
   */
  default void check(PoolLimits limits) {}

  /**
   * Changes the limits. If it throws, the registry calls it again to put back those that did
   * change.
   *
   * @param limits have passed {@link #check}
   */
  void resize(PoolLimits limits);

  /** {@return the threads that it has} */
  int threads();

  /** {@return the threads that are running a task} */
  int activeThreads();

  /** {@return the tasks that wait} */
  int queueDepth();

  /** {@return the tasks that have ended, if it counts them} */
  default OptionalLong completed() {
    return OptionalLong.empty();
  }

  /** {@return the tasks that it has refused, if it counts them} */
  default OptionalLong rejected() {
    return OptionalLong.empty();
  }
}
