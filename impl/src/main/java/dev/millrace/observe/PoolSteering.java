package dev.millrace.observe;

import java.time.Duration;
import java.util.Optional;
import java.util.OptionalInt;

/** What monitoring asks of the code that steers a pool, whose package lies above this one. */
public interface PoolSteering {
  /** For a pool that is not timed, and for a scheduler. */
  PoolSteering NONE = new PoolSteering() {};

  /** The values of the methods of {@code PoolStats} that have the same names. */
  record Figures(
      Optional<Duration> predictedWait,
      boolean shedding,
      long expired,
      long late,
      long interrupted,
      OptionalInt targetThreads,
      Optional<String> sizingReason) {
    static final Figures NONE =
        new Figures(Optional.empty(), false, 0, 0, 0, OptionalInt.empty(), Optional.empty());
  }

  /** Returns the present figures. */
  default Figures figures() {
    return Figures.NONE;
  }

  /** Whether the pool has a bound that is on, or sizes itself. */
  default boolean needsTicker() {
    return false;
  }
}
