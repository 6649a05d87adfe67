package dev.millrace.adapt;

import java.util.Random;
import java.util.stream.IntStream;

/**
 * One kind of work, for {@link SimulatedPool}.
 *
 * @param millis the mean time of a task that nothing holds up
 * @param limit the connections, the cores, or the concurrency above which it slows down
 */
record SimulatedWork(Kind kind, double millis, int limit, Spread spread) {
  enum Kind {
    WAITS,
    THRASHES,
    COMPUTES,
    FEW_CONNECTIONS,
    /** Each task beside it slows a task a little, so throughput flattens with no knee. */
    FLATTENS
  }

  enum Spread {
    FIXED,
    EVEN,
    EXPONENTIAL;

    double draw(Random random) {
      return switch (this) {
        case FIXED -> 1;
        case EVEN -> 0.5 + random.nextDouble();
        case EXPONENTIAL -> random.nextExponential();
      };
    }
  }

  static SimulatedWork draw(Kind kind, double millis, Random random) {
    int limit = kind == Kind.COMPUTES ? SimulatedPool.CORES : 5 + random.nextInt(40);
    return new SimulatedWork(kind, millis, limit, Spread.values()[random.nextInt(3)]);
  }

  /** Returns how many times longer a task takes when so many run. Queueing is not included. */
  double slowdown(int running) {
    double crowding = (double) running / limit;
    return switch (kind) {
      case THRASHES -> Math.max(1, crowding * Math.min(crowding, 8));
      case FLATTENS -> Math.hypot(1, crowding);
      case WAITS, COMPUTES, FEW_CONNECTIONS -> 1;
    };
  }

  boolean queues() {
    return kind == Kind.COMPUTES || kind == Kind.FEW_CONNECTIONS;
  }

  /** Returns the tasks that a fixed size ends in a second. */
  double throughput(int threads) {
    return (queues() ? Math.min(threads, limit) : threads / slowdown(threads)) * 1_000 / millis;
  }

  double bestThroughput(int max) {
    return IntStream.rangeClosed(1, max).mapToDouble(this::throughput).max().orElseThrow();
  }

  /** Returns the fewest threads that come within 3% of the best throughput. */
  int bestSize(int max) {
    double enough = 0.97 * bestThroughput(max);
    return IntStream.rangeClosed(1, max).filter(n -> throughput(n) >= enough).min().orElseThrow();
  }
}
