package dev.millrace.tune;

import dev.millrace.toolkit.Work;
import java.util.concurrent.Callable;
import java.util.concurrent.locks.LockSupport;
import java.util.random.RandomGenerator;
import org.apache.commons.math3.distribution.NormalDistribution;

/** Tasks that spin and then sleep. One log-normal factor, with a mean of 1, scales both times. */
public final class DescribedJob extends Job {
  private final long cpuNanos;
  private final long blockedNanos;
  private final double variation;
  private final double sigma;

  /** Takes the two mean times, and the standard deviation of their sum over its mean. */
  public DescribedJob(long cpuNanos, long blockedNanos, double variation) {
    this.cpuNanos = cpuNanos;
    this.blockedNanos = blockedNanos;
    this.variation = variation;
    this.sigma = Math.sqrt(Math.log1p(variation * variation));
  }

  @Override
  String name() {
    return "The task as described";
  }

  @Override
  TaskProfile profile(Goal goal, long nanos) {
    double p99 = factor(new NormalDistribution().inverseCumulativeProbability(0.99));
    return new TaskProfile(
        cpuNanos,
        blockedNanos,
        variation,
        Math.round(p99 * (cpuNanos + blockedNanos)),
        blockedNanos);
  }

  @Override
  Callable<?> next(RandomGenerator random, Downstream downstream) {
    double factor = factor(random.nextGaussian());
    return () -> {
      Work.spin((long) (factor * cpuNanos));
      return downstream.call(
          () -> {
            sleep((long) (factor * blockedNanos));
            return factor;
          });
    };
  }

  private double factor(double gaussian) {
    return Math.exp(sigma * gaussian - sigma * sigma / 2);
  }

  /** On Java 17, {@code Thread.sleep} rounds to milliseconds. */
  private static void sleep(long nanos) throws InterruptedException {
    long deadline = System.nanoTime() + nanos;
    for (long left = nanos; left > 0; left = deadline - System.nanoTime()) {
      LockSupport.parkNanos(left);
      if (Thread.interrupted()) {
        throw new InterruptedException();
      }
    }
  }
}
