package dev.millrace.bench.contender;

import dev.millrace.MillraceExecutors;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.PriorityBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.function.Function;

/** Each of Millrace's factories, and what a user of the JDK would have in its place. */
final class KindPools {
  static final List<Contender> ALL =
      List.of(
          ours(
              Family.FIXED,
              "fixed",
              spec -> MillraceExecutors.fixed("measured", spec.workers(), spec.bound())),
          theirs(
              Family.FIXED,
              "Executors.newFixedThreadPool",
              spec ->
                  started((ThreadPoolExecutor) Executors.newFixedThreadPool(spec.workers()), spec)),
          ours(Family.SINGLE, "single", spec -> MillraceExecutors.single("measured", spec.bound())),
          theirs(
              Family.SINGLE,
              "Executors.newSingleThreadExecutor",
              spec -> Executors.newSingleThreadExecutor(spec.threadFactory())),
          ours(Family.CACHED, "cached", spec -> MillraceExecutors.cached("measured", spec.bound())),
          theirs(
              Family.CACHED,
              "Executors.newCachedThreadPool",
              spec -> Executors.newCachedThreadPool(spec.threadFactory())),
          ours(
              Family.PRIORITY,
              "priority",
              spec -> MillraceExecutors.priority("measured", spec.workers(), spec.bound())),
          theirs(
              Family.PRIORITY,
              "ThreadPoolExecutor over a PriorityBlockingQueue; ties in no order",
              KindPools::byPriority),
          ours(
              Family.STEALING,
              "workStealing",
              spec -> MillraceExecutors.workStealing("measured", spec.workers(), spec.bound())),
          theirs(
              Family.STEALING,
              "ForkJoinPool in FIFO mode, as Executors.newWorkStealingPool",
              ForkJoinPools::start));

  private KindPools() {}

  private static ExecutorService byPriority(PoolSpec spec) {
    Comparator<Runnable> highestFirst =
        (one, other) -> Integer.compare(priorityOf(other), priorityOf(one));
    return QueuePools.jdk(spec, new PriorityBlockingQueue<>(spec.bound(), highestFirst));
  }

  private static int priorityOf(Runnable task) {
    return task instanceof RankedTask ranked ? ranked.priority() : 0;
  }

  private static ExecutorService started(ThreadPoolExecutor pool, PoolSpec spec) {
    pool.setThreadFactory(spec.threadFactory());
    return QueuePools.prestarted(spec, pool);
  }

  private static Contender ours(
      String family, String method, Function<PoolSpec, ThreadPoolExecutor> factory) {
    return BuiltIns.inFamily(
        family,
        "millrace-" + family,
        Role.SUBJECT,
        "MillraceExecutors." + method,
        spec -> started(factory.apply(spec), spec));
  }

  private static Contender theirs(
      String family, String about, Function<PoolSpec, ExecutorService> factory) {
    return BuiltIns.inFamily(family, "jdk-" + family, Role.BASELINE, about, factory, Ability.BOUND);
  }
}
