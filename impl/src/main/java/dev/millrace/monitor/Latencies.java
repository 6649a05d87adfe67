package dev.millrace.monitor;

import java.time.Duration;

/** Times from the last one to two minutes. Millrace implements this, and may add methods. */
public interface Latencies {
  /** {@return how many tasks they come from} */
  long count();

  /**
   * {@return the given percentile, accurate to about 3%, or zero if no time was recorded} From
   * about half a million tasks a second, the short times are a random sample of one in 32.
   *
   * @param percent from 0 to 100
   * @throws IllegalArgumentException if it is out of that range
   */
  Duration percentile(double percent);
}
