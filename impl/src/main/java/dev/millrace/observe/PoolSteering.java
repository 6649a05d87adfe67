package dev.millrace.observe;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/** What monitoring asks of the code that steers a pool, whose package lies above this one. */
public interface PoolSteering {
  /** For a pool that has no bounds in time, and does not size itself. */
  PoolSteering NONE = () -> Figures.NONE;

  /** The values of the methods of {@code PoolStats} that have the same names. */
  record Figures(
      Optional<Duration> predictedWait,
      long expired,
      long late,
      long interrupted,
      OptionalInt targetThreads,
      Optional<String> sizingReason) {
    static final Figures NONE =
        new Figures(Optional.empty(), 0, 0, 0, OptionalInt.empty(), Optional.empty());
  }

  /** Returns the present figures. */
  Figures figures();

  /** Returns the checks that the pool's {@link Ticker} must run. */
  default List<PeriodicCheck> checks() {
    return List.of();
  }
}
