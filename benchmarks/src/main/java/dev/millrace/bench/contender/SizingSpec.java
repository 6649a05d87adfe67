package dev.millrace.bench.contender;

import java.util.concurrent.ThreadFactory;

/**
 * What a pool of {@link Family#SIZING} is given: leave to choose its number of threads.
 *
 * @param pool the most threads that it may have, and the rest of its set-up
 */
public record SizingSpec(PoolSpec pool) implements PoolSpec {
  @Override
  public int minWorkers() {
    return 1;
  }

  @Override
  public int workers() {
    return pool.workers();
  }

  @Override
  public int bound() {
    return pool.bound();
  }

  @Override
  public ThreadFactory threadFactory() {
    return pool.threadFactory();
  }

  @Override
  public void threadEnding() {
    pool.threadEnding();
  }

  @Override
  public void reject(Runnable task) {
    pool.reject(task);
  }
}
