package dev.millrace.bench.workload.service;

import java.util.SplittableRandom;

/** Draws how long each task is beside the mean: log-normal, with a long tail as real tasks have. */
final class TaskSizes {
  /** With this, one task in a hundred takes over 2.3 times the mean. */
  static final double USUAL_SPREAD = 0.4;

  /** With this, one task in a hundred takes over 4.7 times the mean. */
  static final double WIDE_SPREAD = 0.8;

  private final SplittableRandom random;
  private final double spread;

  /** Takes the standard deviation of the sizes' logarithms. */
  TaskSizes(SplittableRandom random, double spread) {
    this.random = random;
    this.spread = spread;
  }

  /** Returns a factor whose mean is 1. */
  double next() {
    return Math.exp(spread * random.nextGaussian() - spread * spread / 2);
  }
}
