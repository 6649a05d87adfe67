package dev.millrace.bench.result;

import java.util.Arrays;

/** Holm's correction, which keeps the chance of any false finding among many tests at 5%. */
final class Holm {
  private static final double ALPHA = 0.05;

  private Holm() {}

  /** Returns the largest of these p-values that is significant, or -1 if none is. */
  static double cutOff(double[] pValues) {
    double[] ascending = Arrays.stream(pValues).sorted().toArray();
    double cutOff = -1;
    for (int i = 0; i < ascending.length && ascending[i] <= ALPHA / (ascending.length - i); i++) {
      cutOff = ascending[i];
    }
    return cutOff;
  }
}
