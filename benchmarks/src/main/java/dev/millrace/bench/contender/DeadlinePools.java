package dev.millrace.bench.contender;

import dev.millrace.PoolBuilder;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Function;

/** Ways to answer callers before their deadline. All run the same number of tasks at once. */
public final class DeadlinePools {
  /** The id of the JDK's pool with a short queue. */
  public static final String JDK_SHORT = "jdk-short";

  static final List<Contender> ALL =
      List.of(
          entry(
              "millrace-shed",
              Role.SUBJECT,
              "shedLoad with half the deadline",
              spec -> QueuePools.builder(spec).shedLoad(spec.allowedWait()).build()),
          entry(
              "millrace-deadline",
              Role.CONTROL,
              "rejectIfWaitExceeds half the deadline, and expireAfter the deadline",
              spec -> rejecting(spec).expireAfter(spec.patience()).build()),
          entry(
              "millrace-reject",
              Role.CONTROL,
              "rejectIfWaitExceeds half the deadline, with no expiry",
              spec -> rejecting(spec).build()),
          entry(
              "jdk-tuned",
              Role.BASELINE,
              "ThreadPoolExecutor whose queue holds half the deadline, in the calm",
              spec -> QueuePools.jdk(spec, new LinkedBlockingQueue<>(spec.calmBacklog()))),
          entry(
              "jdk-roomy",
              Role.PEER,
              "ThreadPoolExecutor with a queue that never fills",
              QueuePools::baseline),
          entry(
              JDK_SHORT,
              Role.PEER,
              "ThreadPoolExecutor whose queue holds one task for each thread",
              spec -> QueuePools.jdk(spec, new LinkedBlockingQueue<>(spec.workers()))),
          entry(
              "jdk-skipping",
              Role.PEER,
              "jdk-roomy, skipping each task that has waited half the deadline",
              SkippingPool::new),
          entry(
              "jdk-codel",
              Role.PEER,
              "jdk-tuned, whose queue is cut short once it stands",
              CodelPool::new),
          entry(
              "resilience4j-bulkhead",
              Role.PEER,
              "Resilience4j's semaphore bulkhead; callers wait half the deadline",
              Resilience4jBulkhead::new),
          entry(
              "netflix-shedding",
              Role.PEER,
              "Netflix's concurrency-limits, with Gradient2, in front of jdk-roomy",
              NetflixLimits::shedding),
          new Contender(
              "virtual-timed",
              Family.DEADLINE,
              Role.PEER,
              "Virtual threads that wait half the deadline for a semaphore",
              Set.of(),
              VirtualThreads.FIRST_JAVA,
              withDeadline(
                  spec -> new VirtualBehindSemaphore(spec, spec.workers(), spec.allowedWait()))));

  private DeadlinePools() {}

  private static PoolBuilder rejecting(DeadlineSpec spec) {
    return QueuePools.builder(spec).rejectIfWaitExceeds(spec.allowedWait());
  }

  private static Contender entry(
      String id, Role role, String about, Function<DeadlineSpec, ExecutorService> factory) {
    return BuiltIns.inFamily(Family.DEADLINE, id, role, about, withDeadline(factory));
  }

  private static Function<PoolSpec, ExecutorService> withDeadline(
      Function<DeadlineSpec, ExecutorService> factory) {
    return spec -> factory.apply((DeadlineSpec) spec);
  }
}
