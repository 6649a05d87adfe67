package dev.millrace.bench.contender;

import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.ThreadFactory;

/** What every contender is given. The suite implements this, and may add methods. */
public interface PoolSpec {
  /** Returns the number of threads: the most, if {@link #minWorkers()} is lower. */
  int workers();

  /**
   * Returns the fewest threads that the pool may have. It equals {@link #workers()} except in the
   * sizing cases, where the pool may choose any number between the two, and change it at any time.
   */
  default int minWorkers() {
    return workers();
  }

  /**
   * Returns how long callers wait for an answer, from their arrival to the end of their task. Only
   * the overload cases among the service cases have a deadline.
   */
  default Optional<Duration> deadline() {
    return Optional.empty();
  }

  /** Returns how many tasks may wait before the pool rejects one. */
  int bound();

  /** Returns whether the pool should start its threads ahead. Only {@code cold.first} says no. */
  default boolean prestarts() {
    return true;
  }

  /**
   * Returns the factory that the pool should use, so that the CPU time of threads that end is still
   * counted.
   */
  ThreadFactory threadFactory();

  /**
   * A thread that cannot come from {@link #threadFactory()} should call this just before it ends,
   * so that its CPU time is still counted.
   */
  void threadEnding();

  /**
   * Handles a task that the pool refuses: this either throws or counts the task. A pool that cannot
   * be given a handler throws {@code RejectedExecutionException} itself.
   *
   * <p>Where there is a {@link #deadline()}, any thread may call this, and the caller counts as
   * told at that moment. To refuse a task that was accepted earlier, pass the very object that
   * {@code execute} was given.
   */
  void reject(Runnable task);

  /**
   * Accounts for a task that the pool accepted and will not run, and whose caller it does not tell.
   * Any thread may call this.
   *
   * @param task the very object that {@code execute} was given
   * @throws IllegalStateException if there is no {@link #deadline()}, since every task that is
   *     accepted must then run
   */
  default void skip(Runnable task) {
    throw new IllegalStateException("A task may be skipped only where callers have a deadline");
  }
}
