package dev.millrace.bench.run;

import java.time.Duration;

/**
 * A fork that is still to run.
 *
 * @param side whose it is
 * @param fork what it measures
 * @param estimate about how long it takes
 */
public record PlannedFork(Side side, Fork fork, Duration estimate) {
  /** Returns the case, the contender and the build, for people. */
  public String label() {
    return fork.label() + (side.name().isEmpty() ? "" : " (" + side.name() + ")");
  }
}
