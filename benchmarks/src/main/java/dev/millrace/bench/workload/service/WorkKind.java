package dev.millrace.bench.workload.service;

import java.math.BigDecimal;
import java.util.Locale;

/**
 * What the tasks of one phase do.
 *
 * @param behaviour how a task spends its time
 * @param millis the mean time of a task that runs alone
 * @param limit how many tasks the dependency serves well at once; 0 if it has no limit
 */
public record WorkKind(Behaviour behaviour, double millis, int limit) {
  /** How a task spends its time. */
  public enum Behaviour {
    /** It sleeps, however many others do. */
    WAITS,
    /** It sleeps, and if n run at once and n is above the limit, for (n / limit)² times as long. */
    THRASHES,
    /** It spins on a core. */
    COMPUTES,
    /** It queues for one of a few connections, and sleeps while it holds it. */
    CONNECTIONS
  }

  static WorkKind waits(double millis) {
    return new WorkKind(Behaviour.WAITS, millis, 0);
  }

  static WorkKind thrashes(double millis, int beyond) {
    return new WorkKind(Behaviour.THRASHES, millis, beyond);
  }

  static WorkKind computes(double millis) {
    return new WorkKind(Behaviour.COMPUTES, millis, 0);
  }

  static WorkKind connections(double millis, int connections) {
    return new WorkKind(Behaviour.CONNECTIONS, millis, connections);
  }

  String name() {
    return behaviour.name().toLowerCase(Locale.ROOT);
  }

  String describe() {
    String time = BigDecimal.valueOf(millis).stripTrailingZeros().toPlainString() + " ms";
    return switch (behaviour) {
      case WAITS -> "wait " + time;
      case THRASHES ->
          "call a dependency of " + time + " that thrashes beyond " + limit + " at once";
      case COMPUTES -> "compute for " + time;
      case CONNECTIONS -> "hold one of " + limit + " connections for " + time;
    };
  }
}
