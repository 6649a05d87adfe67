package dev.millrace.bench.contender;

import static dev.millrace.bench.contender.Ability.ASYNC;
import static dev.millrace.bench.contender.Ability.BOUND;
import static dev.millrace.bench.contender.Ability.DRAIN;
import static dev.millrace.bench.contender.Ability.HAND_BACK;
import static dev.millrace.bench.contender.Ability.QUEUE;
import static dev.millrace.bench.contender.Ability.WORKERS;

import dev.millrace.MillraceQueue;
import java.time.Duration;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.LinkedTransferQueue;
import java.util.function.Function;
import java.util.stream.Stream;

/** The suite's own contenders: a new one is one entry here. */
final class BuiltIns {
  /** The suite itself needs this version. */
  static final int OLDEST_JAVA = 17;

  private static final List<Contender> GENERAL =
      List.of(
          entry(
              "millrace",
              Role.SUBJECT,
              "MillraceExecutor over a MillraceQueue",
              spec -> QueuePools.millrace(spec, new MillraceQueue<>(spec.bound()))),
          entry(
              "jdk-linked",
              Role.BASELINE,
              "ThreadPoolExecutor over a bounded LinkedBlockingQueue",
              QueuePools::baseline),
          entry(
              "jdk-array",
              Role.PEER,
              "ThreadPoolExecutor over an ArrayBlockingQueue",
              spec -> QueuePools.jdk(spec, new ArrayBlockingQueue<>(spec.bound()))),
          entry(
              "jdk-transfer",
              Role.PEER,
              "ThreadPoolExecutor over a LinkedTransferQueue",
              spec -> QueuePools.jdk(spec, new LinkedTransferQueue<>()),
              BOUND),
          entry(
              "jdk-synchronous",
              Role.PEER,
              "ThreadPoolExecutor over a SynchronousQueue; callers wait for a worker",
              QueuePools::synchronous,
              QUEUE,
              BOUND,
              ASYNC,
              DRAIN,
              HAND_BACK),
          entry(
              "fork-join",
              Role.PEER,
              "ForkJoinPool in FIFO mode, with no spare threads",
              ForkJoinPools::start,
              BOUND,
              HAND_BACK),
          entry(
              "lock-monitor",
              Role.PEER,
              "A textbook pool: one monitor, with wait and notify",
              MonitorPool::start),
          entry(
              "lock-condition",
              Role.PEER,
              "A textbook pool: one ReentrantLock, with a condition",
              LockPool::start),
          entry(
              "jdk-conversant",
              Role.PEER,
              "ThreadPoolExecutor over Conversant's DisruptorBlockingQueue",
              QueuePools::conversant),
          entry("jboss", Role.PEER, "JBoss Threads' EnhancedQueueExecutor", JbossPool::start),
          entry(
              "jetty",
              Role.PEER,
              "Jetty's QueuedThreadPool, with no reserved threads",
              JettyPool::start,
              DRAIN,
              HAND_BACK),
          entry(
              "tomcat",
              Role.PEER,
              "Tomcat's ThreadPoolExecutor over its TaskQueue",
              TomcatPools::start),
          entry(
              "threadly",
              Role.PEER,
              "Threadly's PriorityScheduler, with every task at high priority",
              ThreadlyPool::start,
              BOUND),
          entry(
              "jctools",
              Role.PEER,
              "A pool of our own over JCTools' MpmcArrayQueue",
              JcToolsPool::parking),
          entry(
              "jctools-spinning",
              Role.PEER,
              "The same, whose workers and futures spin before they park",
              JcToolsPool::spinning),
          entry(
              "disruptor",
              Role.PEER,
              "The LMAX Disruptor: each of n workers takes every nth slot",
              DisruptorPool::start,
              HAND_BACK),
          entry(
              "netty-group",
              Role.PEER,
              "Netty's DefaultEventExecutorGroup",
              NettyPools::start,
              BOUND,
              HAND_BACK),
          entry(
              "jdk-millrace-queue",
              Role.QUEUE_VARIANT,
              "ThreadPoolExecutor over a MillraceQueue",
              spec -> QueuePools.jdk(spec, new MillraceQueue<>(spec.bound()))),
          entry(
              "millrace-linked",
              Role.ENGINE_VARIANT,
              "MillraceExecutor over a bounded LinkedBlockingQueue",
              spec -> QueuePools.millrace(spec, new LinkedBlockingQueue<>(spec.bound()))),
          entry(
              "millrace-array",
              Role.ENGINE_VARIANT,
              "MillraceExecutor over an ArrayBlockingQueue",
              spec -> QueuePools.millrace(spec, new ArrayBlockingQueue<>(spec.bound()))),
          entry(
              "millrace-no-spin",
              Role.CONTROL,
              "MillraceExecutor from a builder, with spinning(false)",
              spec -> QueuePools.builder(spec).spinning(false).build()),
          entry(
              "millrace-slack",
              Role.CONTROL,
              "MillraceExecutor from a builder, with a slack of 200 us",
              spec -> QueuePools.builder(spec).slack(Duration.ofNanos(200_000)).build()),
          new Contender(
              "virtual",
              Family.GENERAL,
              Role.CONTROL,
              "A new virtual thread for each task",
              setOf(WORKERS, QUEUE, BOUND, DRAIN, HAND_BACK),
              VirtualThreads.FIRST_JAVA,
              spec -> VirtualThreads.start()),
          entry(
              "inline",
              Role.CONTROL,
              "No pool: the caller runs each task",
              InlineExecutor::new,
              Ability.values()),
          entry(
              "thread-per-task",
              Role.CONTROL,
              "A new platform thread for each task",
              ThreadPerTaskExecutor::new,
              WORKERS,
              QUEUE,
              BOUND,
              DRAIN,
              HAND_BACK),
          entry(
              "jdk-linked-again",
              Role.NOISE,
              "The baseline entered twice, to show the noise",
              QueuePools::baseline));

  private static final List<Contender> BARE =
      List.of(
          inFamily(
              Family.BARE,
              "bare-threads",
              Role.CONTROL,
              "No pool: parked threads that are woken and joined",
              BareThreads::start,
              QUEUE,
              BOUND,
              DRAIN,
              HAND_BACK));

  /** These run only the cases of their own family, and the cases that name them. */
  private static final List<Contender> SPECIAL =
      Stream.of(
              EquippedPools.ALL,
              GrowingPools.ALL,
              KindPools.ALL,
              KeyedPools.ALL,
              VirtualPools.ALL,
              TimerPools.ALL,
              MonitoredPools.ALL,
              DeadlinePools.ALL,
              SizingPools.ALL,
              BARE)
          .flatMap(List::stream)
          .toList();

  static final List<Contender> ALL = Stream.concat(GENERAL.stream(), SPECIAL.stream()).toList();

  private BuiltIns() {}

  static Contender inFamily(
      String family,
      String id,
      Role role,
      String about,
      Function<PoolSpec, ExecutorService> factory,
      Ability... lacks) {
    return new Contender(id, family, role, about, setOf(lacks), OLDEST_JAVA, factory);
  }

  /** Returns a set that iterates in declaration order, so that reports do not vary by run. */
  static Set<Ability> setOf(Ability... abilities) {
    Set<Ability> set = EnumSet.noneOf(Ability.class);
    Collections.addAll(set, abilities);
    return Collections.unmodifiableSet(set);
  }

  private static Contender entry(
      String id,
      Role role,
      String about,
      Function<PoolSpec, ExecutorService> factory,
      Ability... lacks) {
    return inFamily(Family.GENERAL, id, role, about, factory, lacks);
  }
}
