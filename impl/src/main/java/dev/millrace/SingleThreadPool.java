package dev.millrace;

import dev.millrace.policy.PoolLimits;

/** A pool of one thread, which stays one, since its users rely on its order. */
final class SingleThreadPool extends MillraceExecutor {
  SingleThreadPool(PoolBuilder builder) {
    super(builder.serial());
  }

  @Override
  public void setMaximumPoolSize(int maximumPoolSize) {
    requireOne(maximumPoolSize);
    super.setMaximumPoolSize(maximumPoolSize);
  }

  @Override
  public void resize(PoolLimits limits) {
    requireOne(limits.maxThreads());
    super.resize(limits);
  }

  private static void requireOne(int max) {
    if (max > 1) {
      throw new IllegalArgumentException(
          "A single-thread pool keeps its tasks in order, and cannot have " + max + " threads");
    }
  }
}
