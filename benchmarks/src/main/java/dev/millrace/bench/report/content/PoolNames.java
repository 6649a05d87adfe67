package dev.millrace.bench.report.content;

import static java.util.Map.entry;

import java.util.Map;

/** The names by which people know the contenders. They are here, so that old runs get them too. */
final class PoolNames {
  private static final Map<String, String> BY_ID =
      Map.ofEntries(
          entry("millrace", "Millrace"),
          entry("jdk-linked", "JDK pool, linked queue"),
          entry("jdk-array", "JDK pool, array queue"),
          entry("jdk-transfer", "JDK pool, transfer queue"),
          entry("jdk-synchronous", "JDK pool, no queue"),
          entry("jdk-conversant", "JDK pool, Conversant queue"),
          entry("jdk-millrace-queue", "JDK pool, Millrace queue"),
          entry("jdk-linked-again", "JDK pool, entered again"),
          entry("fork-join", "ForkJoinPool"),
          entry("lock-monitor", "Textbook pool, monitor"),
          entry("lock-condition", "Textbook pool, lock"),
          entry("jboss", "JBoss pool"),
          entry("jetty", "Jetty pool"),
          entry("tomcat", "Tomcat pool"),
          entry("threadly", "Threadly pool"),
          entry("jctools", "JCTools pool"),
          entry("jctools-spinning", "JCTools pool, spinning"),
          entry("disruptor", "LMAX Disruptor"),
          entry("netty-group", "Netty executor group"),
          entry("millrace-guide", "Millrace, guide's options"),
          entry("millrace-starter", "Millrace, starter's options"),
          entry("jdk-by-hand", "JDK pool, by hand"),
          entry("jdk-array-by-hand", "JDK array pool, by hand"),
          entry("fork-join-by-hand", "ForkJoinPool, by hand"),
          entry("millrace-by-hand", "Millrace, by hand"),
          entry("millrace-linked", "Millrace, linked queue"),
          entry("millrace-array", "Millrace, array queue"),
          entry("millrace-no-spin", "Millrace, no spinning"),
          entry("millrace-slack", "Millrace, with slack"),
          entry("virtual", "Virtual threads"),
          entry("inline", "No pool"),
          entry("thread-per-task", "A thread for each task"),
          entry("bare-threads", "Bare threads"),
          entry("millrace-threads-first", "Millrace, threads first"),
          entry("jdk-core-timeout", "JDK pool, core time-out"),
          entry("jdk-growing", "JDK pool, queue first"),
          entry("tomcat-growing", "Tomcat pool, growing"),
          entry("jboss-growing", "JBoss pool, growing"),
          entry("millrace-fixed", "Millrace fixed pool"),
          entry("jdk-fixed", "JDK fixed pool"),
          entry("millrace-single", "Millrace single thread"),
          entry("jdk-single", "JDK single thread"),
          entry("millrace-cached", "Millrace cached pool"),
          entry("jdk-cached", "JDK cached pool"),
          entry("millrace-priority", "Millrace priority pool"),
          entry("jdk-priority", "JDK pool, priority queue"),
          entry("millrace-stealing", "Millrace stealing pool"),
          entry("jdk-stealing", "JDK stealing pool"),
          entry("millrace-scheduler", "Millrace scheduler"),
          entry("millrace-scheduler-slack", "Millrace scheduler, with slack"),
          entry("jdk-scheduler", "JDK scheduler"),
          entry("jdk-timer", "java.util.Timer"),
          entry("netty-wheel", "Netty timer wheel"),
          entry("fork-join-timers", "ForkJoinPool timers"),
          entry("millrace-monitored", "Millrace, monitored"),
          entry("millrace-unmonitored", "Millrace, unmonitored"),
          entry("jdk-micrometer", "JDK pool, Micrometer"),
          entry("millrace-shed", "Millrace, shedding load"),
          entry("millrace-deadline", "Millrace with deadlines"),
          entry("millrace-reject", "Millrace, rejecting only"),
          entry("jdk-tuned", "JDK pool, queue for the calm"),
          entry("jdk-roomy", "JDK pool, large queue"),
          entry("jdk-short", "JDK pool, short queue"),
          entry("jdk-codel", "JDK pool, CoDel by hand"),
          entry("jdk-skipping", "JDK pool, skipping stale tasks"),
          entry("resilience4j-bulkhead", "Resilience4j bulkhead"),
          entry("netflix-shedding", "Netflix limiter"),
          entry("millrace-keys", "Millrace, with keys"),
          entry("guava-sequential", "Guava, a map of executors"),
          entry("guava-weak", "Guava, a weak map of executors"),
          entry("guava-fork-join", "Guava, over ForkJoinPool"),
          entry("threadly-keys", "Threadly, with keys"),
          entry("threadly-turns", "Threadly, keys in turns"),
          entry("dynamictp-ordered", "DynamicTp, ordered"),
          entry("jdk-hashed", "JDK pools, keys hashed"),
          entry("millrace-virtual", "Millrace, virtual threads"),
          entry("millrace-virtual-shed", "Millrace, virtual, shedding"),
          entry("virtual-semaphore", "Virtual threads, semaphore"),
          entry("virtual-throttled", "Virtual threads, caller waits"),
          entry("virtual-timed", "Virtual threads, timed semaphore"),
          entry("millrace-auto", "Millrace, sizing itself"),
          entry("best-fixed", "JDK pool, best size"),
          entry("jdk-cores", "JDK pool, cores + 1"),
          entry("jdk-200", "JDK pool, 200 threads"),
          entry("netflix-blocking", "Netflix limiter, blocking"),
          entry("virtual-200", "Virtual threads, 200 permits"));

  private PoolNames() {}

  /** Returns a contender's name. A plug-in has only its id. */
  static String of(String id) {
    return BY_ID.getOrDefault(id, id);
  }

  /** Returns what sets one of Millrace's pools apart from the others. */
  static String variantOf(String id) {
    return Names.capitalized(of(id).replaceFirst("^Millrace, ", ""));
  }
}
