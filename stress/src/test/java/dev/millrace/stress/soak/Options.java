package dev.millrace.stress.soak;

import dev.millrace.PoolBuilder;
import dev.millrace.TestQueues;
import dev.millrace.policy.Queueing;
import java.time.Duration;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/**
 * The keys, weights, deadlines and threads of one round.
 *
 * @param runningPerKey 0 for a pool with no keys
 * @param weight 0 for a pool with no weigher
 */
record Options(
    int runningPerKey, int queuedPerKey, int keys, int weight, boolean deadlines, Threads threads) {
  static final Options NONE = new Options(0, 0, 0, 0, false, Threads.POOLED);

  enum Threads {
    POOLED,
    /** The engine of {@code virtualThreads} on platform threads, which the round can make fail. */
    ONE_FOR_EACH_TASK,
    VIRTUAL
  }

  private static final int HEAVIEST = 12;

  static Options draw(SplittableRandom random, boolean queues, boolean expires, boolean fewTasks) {
    int running = RoundPlan.pickOne(random, 0, 0, 1, 1, 3);
    int weight = RoundPlan.pickOne(random, 0, 0, HEAVIEST - 2, 1_000);
    boolean virtual = random.nextBoolean() && Runtime.version().feature() >= 21;
    Threads other = fewTasks ? Threads.ONE_FOR_EACH_TASK : Threads.POOLED;
    return new Options(
        queues ? running : 0,
        RoundPlan.pickOne(random, 0, 2, 100, Integer.MAX_VALUE),
        RoundPlan.pickOne(random, 1, 5, 10_000),
        queues ? weight : 0,
        random.nextBoolean() && expires,
        random.nextBoolean() ? Threads.POOLED : virtual ? Threads.VIRTUAL : other);
  }

  void applyTo(PoolBuilder builder) {
    if (runningPerKey > 0) {
      builder.perKey(runningPerKey, queuedPerKey).queueing(Queueing.FIFO);
    }
    if (weight > 0) {
      builder.queueWeight(weight, task -> weightOf(SoakTask.SUBMITTED.get()));
    }
    if (threads == Threads.VIRTUAL) {
      builder.virtualThreads();
    } else if (threads == Threads.ONE_FOR_EACH_TASK) {
      TestQueues.threadPerTask(builder);
    }
  }

  private static long weightOf(SoakTask task) {
    return task == null ? 0 : task.id % (HEAVIEST + 1);
  }

  boolean allowSlack() {
    return runningPerKey == 0 && weight == 0 && threads == Threads.POOLED;
  }

  /** Returns null for a task with no key. */
  Integer drawKey(SplittableRandom random) {
    return runningPerKey == 0 || random.nextInt(8) == 0 ? null : random.nextInt(keys);
  }

  /** Returns null for a task with no deadline. */
  Duration drawDeadline(SplittableRandom random) {
    return deadlines && random.nextInt(3) == 0
        ? Duration.ofNanos(RoundPlan.pickOne(random, 0, 100_000, 3_000_000, 1_000_000_000))
        : null;
  }

  /** Names those that are on. */
  List<String> names() {
    return Stream.of(
            runningPerKey == 1 ? "keys in order" : runningPerKey > 1 ? "bulkheads" : "",
            weight > 0 ? "weights" : "",
            deadlines ? "deadlines" : "",
            threads == Threads.POOLED ? "" : "a thread for each task")
        .filter(name -> !name.isEmpty())
        .toList();
  }
}
