package dev.millrace.bench.contender;

import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** Ways to choose a number of threads, up to the spec's. */
public final class SizingPools {
  /** The id of the baseline, which the workload starts at one size after another. */
  public static final String BEST_FIXED = "best-fixed";

  private static final String AUTO = "millrace-auto";
  private static final String NETFLIX = "netflix-blocking";

  /** Tomcat's and Jetty's default, and so a common guess. */
  private static final int MANY = 200;

  private static final Duration NO_DEADLINE = Duration.ofDays(1);

  static final List<Contender> ALL =
      List.of(
          BuiltIns.inFamily(
              Family.SIZING,
              AUTO,
              Role.SUBJECT,
              "MillraceExecutor with autoSize, from 1 thread to the maximum",
              spec ->
                  QueuePools.builder(spec)
                      .threads(spec.minWorkers(), spec.workers())
                      .autoSize()
                      .build()),
          BuiltIns.inFamily(
              Family.SIZING,
              BEST_FIXED,
              Role.BASELINE,
              "ThreadPoolExecutor at the size that measured best for each phase",
              QueuePools::baseline),
          BuiltIns.inFamily(
              Family.SIZING,
              "jdk-cores",
              Role.PEER,
              "ThreadPoolExecutor with a thread for each core, and one more",
              spec -> fixed(spec, Runtime.getRuntime().availableProcessors() + 1)),
          BuiltIns.inFamily(
              Family.SIZING,
              "jdk-200",
              Role.PEER,
              "ThreadPoolExecutor with 200 threads",
              spec -> fixed(spec, MANY)),
          BuiltIns.inFamily(
              Family.SIZING,
              NETFLIX,
              Role.PEER,
              "Netflix's concurrency-limits, with Gradient2, over a cached pool",
              NetflixLimits::blocking),
          new Contender(
              "virtual-200",
              Family.SIZING,
              Role.PEER,
              "Virtual threads behind a semaphore with 200 permits",
              Set.of(),
              VirtualThreads.FIRST_JAVA,
              spec ->
                  new VirtualBehindSemaphore(spec, Math.min(MANY, spec.workers()), NO_DEADLINE)));

  private SizingPools() {}

  /** Returns whether a contender may change its size, and so needs time to follow the work. */
  public static boolean adapts(Contender contender) {
    return contender.role() == Role.PLUGIN
        || contender.id().equals(AUTO)
        || contender.id().equals(NETFLIX);
  }

  private static ExecutorService fixed(PoolSpec spec, int wanted) {
    int threads = Math.min(wanted, spec.workers());
    return QueuePools.prestarted(
        spec,
        new ThreadPoolExecutor(
            threads,
            threads,
            0,
            TimeUnit.SECONDS,
            new LinkedBlockingQueue<>(spec.bound()),
            spec.threadFactory(),
            (task, pool) -> spec.reject(task)));
  }
}
