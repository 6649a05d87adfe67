package dev.millrace.bench.contender;

import dev.millrace.policy.Prioritized;

/**
 * A task with a priority, for both priority pools. It is final, so that the JDK's comparator can
 * test for its class. A test for the interface, on every comparison, is several times as slow on
 * JDK 17: the JVM caches one interface for each class, and that test and each cast to {@code
 * Runnable} keep replacing it.
 *
 * @param priority higher runs first
 * @param body the work
 */
public record RankedTask(int priority, Runnable body) implements Runnable, Prioritized {
  @Override
  public void run() {
    body.run();
  }
}
