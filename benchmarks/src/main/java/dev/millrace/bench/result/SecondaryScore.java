package dev.millrace.bench.result;

import java.util.Optional;

/**
 * A score that JMH gives beside the main one, in the same unit. It belongs to one method of a
 * {@code @Group}, or to an auxiliary counter. The JSON does not say which, and a counter that falls
 * may be good news, so no verdict rests on it.
 *
 * @param name the method or the counter
 * @param sample its figures; empty unless every fork gave a positive number
 * @param jmhScore what JMH made of them
 */
public record SecondaryScore(String name, Optional<Sample> sample, Optional<JmhScore> jmhScore) {
  /** Returns how many times faster this is than another, if both have figures. */
  public Optional<Ratio> over(SecondaryScore baseline) {
    return sample.flatMap(own -> baseline.sample.flatMap(own::over));
  }
}
