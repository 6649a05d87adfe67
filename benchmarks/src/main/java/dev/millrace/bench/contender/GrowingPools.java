package dev.millrace.bench.contender;

import dev.millrace.policy.Growth;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** Pools that start with a thread for each core, and may grow to the spec's number. */
final class GrowingPools {
  static final int KEEP_ALIVE_SECONDS = 60;

  static final List<Contender> ALL =
      List.of(
          BuiltIns.inFamily(
              Family.GROWING,
              "millrace-threads-first",
              Role.SUBJECT,
              "MillraceExecutor with THREADS_FIRST",
              GrowingPools::millrace),
          BuiltIns.inFamily(
              Family.GROWING,
              "jdk-core-timeout",
              Role.BASELINE,
              "ThreadPoolExecutor with core = max, whose core threads time out",
              GrowingPools::jdkWithCoreTimeOut),
          BuiltIns.inFamily(
              Family.GROWING,
              "jdk-growing",
              Role.PEER,
              "ThreadPoolExecutor, which grows only once its queue is full",
              spec -> QueuePools.prestarted(spec, jdk(spec, core(spec)))),
          BuiltIns.inFamily(
              Family.GROWING,
              "tomcat-growing",
              Role.PEER,
              "Tomcat's pool, whose TaskQueue makes it grow first",
              spec -> TomcatPools.start(spec, core(spec))),
          BuiltIns.inFamily(
              Family.GROWING,
              "jboss-growing",
              Role.PEER,
              "EnhancedQueueExecutor, with no resistance to growth",
              spec -> JbossPool.start(spec, core(spec))));

  private GrowingPools() {}

  private static ExecutorService millrace(PoolSpec spec) {
    return QueuePools.builder(spec)
        .threads(core(spec), spec.workers())
        .keepAlive(Duration.ofSeconds(KEEP_ALIVE_SECONDS))
        .growth(Growth.THREADS_FIRST)
        .build();
  }

  private static ThreadPoolExecutor jdk(PoolSpec spec, int core) {
    return new ThreadPoolExecutor(
        core,
        spec.workers(),
        KEEP_ALIVE_SECONDS,
        TimeUnit.SECONDS,
        new LinkedBlockingQueue<>(spec.bound()),
        spec.threadFactory(),
        (task, pool) -> spec.reject(task));
  }

  /** This is how users of the JDK's pool make it grow before it queues, and shrink again. */
  private static ExecutorService jdkWithCoreTimeOut(PoolSpec spec) {
    ThreadPoolExecutor pool = jdk(spec, spec.workers());
    pool.allowCoreThreadTimeOut(true);
    for (int i = 0; i < core(spec); i++) {
      pool.prestartCoreThread();
    }
    return pool;
  }

  private static int core(PoolSpec spec) {
    return Math.min(spec.workers(), Runtime.getRuntime().availableProcessors());
  }
}
