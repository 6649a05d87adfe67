package dev.millrace.bench.contender;

import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * How a general pool passes tasks to its workers. The ids are here, and not in run folders, so that
 * old runs get their designs too.
 */
public enum Design {
  /** Submitters and workers share one lock. */
  ONE_LOCK("One lock", "jdk-array", "lock-monitor", "lock-condition", "millrace-array"),
  /** Submitters share one lock, and workers another. */
  TWO_LOCKS("Two locks", "jdk-linked", "jdk-linked-again", "jetty", "tomcat", "millrace-linked"),
  /** All share one queue, and take no lock to use it. */
  LOCK_FREE(
      "A lock-free queue",
      "millrace",
      "millrace-no-spin",
      "millrace-slack",
      "jdk-millrace-queue",
      "jdk-transfer",
      "jdk-synchronous",
      "jdk-conversant",
      "jboss",
      "threadly",
      "jctools",
      "jctools-spinning",
      "disruptor"),
  /** Tasks are spread over several queues. */
  MANY_QUEUES("A queue for each thread", "fork-join", "netty-group"),
  /** There are no workers to pass tasks to. */
  NO_POOL("No pool", "virtual", "inline", "thread-per-task", "bare-threads");

  private final String title;

  @SuppressWarnings("ImmutableEnumChecker") // The set is unmodifiable.
  private final Set<String> ids;

  Design(String title, String... ids) {
    this.title = title;
    this.ids = Set.of(ids);
  }

  /** Returns the design of a built-in general contender. */
  public static Optional<Design> of(String id) {
    return Stream.of(values()).filter(design -> design.ids.contains(id)).findFirst();
  }

  /** Returns whether a lock guards its queue. */
  public boolean locks() {
    return this == ONE_LOCK || this == TWO_LOCKS;
  }

  /** Returns its name in a table. */
  public String title() {
    return title;
  }
}
