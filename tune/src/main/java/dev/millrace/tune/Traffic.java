package dev.millrace.tune;

import java.util.random.RandomGenerator;
import java.util.stream.DoubleStream;

/**
 * How tasks arrive: at random, in bursts that are parted by silence.
 *
 * @param rate the mean over bursts and silences
 * @param burstiness the rate within a burst, over that mean; at 1 there is no silence
 * @param burstNanos how long a burst lasts
 */
public record Traffic(double rate, double burstiness, long burstNanos) {
  /** The highest rate that a trial is asked for. */
  public static final int MAX_RATE = 1_000_000;

  boolean isBursty() {
    return burstiness > 1;
  }

  Traffic at(double otherRate) {
    return new Traffic(otherRate, burstiness, burstNanos);
  }

  /** Returns the time from one burst to the next, or 0. */
  long periodNanos() {
    return isBursty() ? (long) (burstNanos * burstiness) : 0;
  }

  /** Returns the rate that clears each burst if that may take so much longer than the burst. */
  double rateToClear(double graceNanos) {
    return Math.max(rate, rate * burstiness * burstNanos / (burstNanos + graceNanos));
  }

  /** Returns the times of the arrivals in so long. */
  long[] arrivals(long nanos, RandomGenerator random) {
    double meanGap = 1e9 / (rate * burstiness);
    return DoubleStream.iterate(
            random.nextExponential() * meanGap, time -> time + random.nextExponential() * meanGap)
        .mapToLong(this::withSilences)
        .takeWhile(time -> time < nanos)
        .toArray();
  }

  private long withSilences(double time) {
    return (long) (time + Math.floor(time / burstNanos) * burstNanos * (burstiness - 1));
  }
}
