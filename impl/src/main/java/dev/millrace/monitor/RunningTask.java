package dev.millrace.monitor;

import java.time.Duration;
import java.util.Map;
import java.util.Optional;

/**
 * A task that a worker was running at one moment. Millrace implements this, and may add methods.
 */
public interface RunningTask {
  /** {@return what the pool's {@code label} function said of it, or else the name of its class} */
  String label();

  /** {@return its worker} */
  Thread thread();

  /** {@return how long it waited to start, if the pool is timed} */
  Optional<Duration> waited();

  /** {@return how long it has run, if the pool is timed} */
  Optional<Duration> ranFor();

  /** {@return the same as plain values, as {@link PoolStats#toMap} describes} */
  default Map<String, Object> toMap() {
    return new PlainMap()
        .put("label", label())
        .put("thread", thread().getName())
        .putMillis("waitedMillis", waited())
        .putMillis("ranForMillis", ranFor())
        .build();
  }
}
