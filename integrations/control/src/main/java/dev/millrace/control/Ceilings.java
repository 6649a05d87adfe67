package dev.millrace.control;

import dev.millrace.policy.PoolLimits;
import dev.millrace.policy.ThreadCeiling;
import java.util.List;
import java.util.Optional;

/** The most threads and the largest queue that a change may ask for. */
record Ceilings(int threads, int queueCapacity) {
  static final Ceilings DEFAULT =
      new Ceilings(PoolLimits.DEFAULT_THREAD_CEILING, Integer.MAX_VALUE);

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
    Optional<String> objection = new ThreadCeiling(threads).objectionTo(wanted, granted);
    if (objection.isPresent()) {
      throw refusal(objection.get(), "thread");
    }
    int capacity = wanted.queueCapacity();
    if (capacity > queueCapacity
        && granted.stream().allMatch(each -> capacity > each.queueCapacity())) {
      throw refusal("queueCapacity must not pass its ceiling of " + queueCapacity, "queue");
    }
  }

  private static IllegalArgumentException refusal(String reason, String ceiling) {
    return new IllegalArgumentException(
        reason
            + ". The application can lift the ceiling with PoolRegistry.setCeilings, or millrace."
            + ceiling
            + "-ceiling under Spring Boot");
  }
}
