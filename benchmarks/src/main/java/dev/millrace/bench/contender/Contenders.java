package dev.millrace.bench.contender;

import dev.millrace.MillraceExecutor;
import dev.millrace.MillraceQueue;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** The registry: a new contender is one entry here. */
public final class Contenders {
  private static final List<Contender> ALL =
      List.of(
          new Contender(
              "millrace",
              Contender.Role.SUBJECT,
              "MillraceExecutor over a MillraceQueue",
              Contenders::millrace),
          new Contender(
              "jdk-linked",
              Contender.Role.BASELINE,
              "ThreadPoolExecutor over a bounded LinkedBlockingQueue",
              Contenders::jdkLinked),
          new Contender(
              "lock-condition",
              Contender.Role.VARIANT,
              "A textbook pool: one ReentrantLock, with conditions",
              LockPool::start),
          new Contender(
              "jdk-millrace-queue",
              Contender.Role.VARIANT,
              "ThreadPoolExecutor over a MillraceQueue",
              spec -> jdk(spec, new MillraceQueue<>(spec.bound()))),
          new Contender(
              "jdk-linked-again",
              Contender.Role.NOISE,
              "The baseline entered twice, to show the noise",
              Contenders::jdkLinked));

  private Contenders() {}

  /** Returns every contender, in the order in which tables list them. */
  public static List<Contender> all() {
    return ALL;
  }

  /**
   * Returns the contender with this id.
   *
   * @throws IllegalArgumentException if there is none
   */
  public static Contender named(String id) {
    return ALL.stream()
        .filter(contender -> contender.id().equals(id))
        .findFirst()
        .orElseThrow(() -> new IllegalArgumentException("Unknown contender '" + id + "'"));
  }

  /** Returns the contender that every ratio is taken against. */
  public static Contender baseline() {
    return ALL.stream()
        .filter(each -> each.role() == Contender.Role.BASELINE)
        .findFirst()
        .orElseThrow();
  }

  private static ExecutorService millrace(PoolSpec spec) {
    BlockingQueue<Runnable> queue = new MillraceQueue<>(spec.bound());
    return prestarted(
        new MillraceExecutor(
            spec.workers(), spec.workers(), 0, TimeUnit.SECONDS, queue, spec.threadFactory()));
  }

  private static ExecutorService jdkLinked(PoolSpec spec) {
    return jdk(spec, new LinkedBlockingQueue<>(spec.bound()));
  }

  private static ExecutorService jdk(PoolSpec spec, BlockingQueue<Runnable> queue) {
    return prestarted(
        new ThreadPoolExecutor(
            spec.workers(), spec.workers(), 0, TimeUnit.SECONDS, queue, spec.threadFactory()));
  }

  private static ExecutorService prestarted(ThreadPoolExecutor pool) {
    pool.prestartAllCoreThreads();
    return pool;
  }
}
