package dev.millrace.bench.contender;

import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.ThreadFactory;
import java.util.function.Consumer;

/**
 * What a pool of {@link Family#DEADLINE} is given: all that its owner would know in calm times.
 *
 * @param pool its threads, and a bound that only protects the memory
 * @param patience how long callers wait for an answer
 * @param calmTaskTime the mean time of a task while the dependency is well
 * @param onRejection takes each task that the pool refuses, on any thread
 * @param onSkip takes each task that the pool passes over, on any thread
 */
public record DeadlineSpec(
    PoolSpec pool,
    Duration patience,
    Duration calmTaskTime,
    Consumer<Runnable> onRejection,
    Consumer<Runnable> onSkip)
    implements PoolSpec {
  /** Returns how long a task should wait at most: half the deadline, which leaves half to run. */
  Duration allowedWait() {
    return patience.dividedBy(2);
  }

  /** Returns how many tasks the threads serve within the allowed wait, in calm times. */
  int calmBacklog() {
    return (int) Math.max(1, workers() * allowedWait().toNanos() / calmTaskTime.toNanos());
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
    onRejection.accept(task);
  }

  @Override
  public void skip(Runnable task) {
    onSkip.accept(task);
  }

  @Override
  public Optional<Duration> deadline() {
    return Optional.of(patience);
  }
}
