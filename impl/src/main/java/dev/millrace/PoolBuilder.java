package dev.millrace;

import static java.util.Objects.requireNonNull;

import dev.millrace.adapt.SteeringConfig;
import dev.millrace.engine.PoolConfig;
import dev.millrace.engine.admission.QueueConfig;
import dev.millrace.engine.bound.CountingBound;
import dev.millrace.engine.bound.KeyedBound;
import dev.millrace.engine.bound.TimeBounds;
import dev.millrace.engine.bound.WeighedBound;
import dev.millrace.engine.bound.WeightLimit;
import dev.millrace.observe.Monitoring;
import dev.millrace.policy.Growth;
import dev.millrace.policy.PoolLimits;
import dev.millrace.policy.Queueing;
import dev.millrace.queue.KeyedQueue;
import dev.millrace.queue.WaitingQueue;
import dev.millrace.task.Job;
import dev.millrace.task.Shown;
import java.time.Duration;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Builds a {@link MillraceExecutor}. It needs a bound on threads and a bound on the queue, since no
 * default is safe for either.
 *
 * <pre>{@code
 * MillraceExecutor pool = MillraceExecutor.builder("orders")
 *     .threads(8, 32)
 *     .queueCapacity(1_000)
 *     .growth(Growth.THREADS_FIRST)
 *     .rejection(Rejections.waitUpTo(Duration.ofMillis(100)))
 *     .build();
 * }</pre>
 *
 * <p>{@link #build()} refuses options that conflict:
 *
 * <ul>
 *   <li>A capacity of 0 leaves no queue for {@code shedLoad}, {@code rejectIfWaitExceeds}, {@code
 *       expireAfter}, {@code autoSize}, keys, weights or a slack.
 *   <li>A slack cannot go with {@code THREADS_FIRST}, {@code autoSize}, keys, weights or virtual
 *       threads. A bound on waiting must be over twice the slack.
 *   <li>Keys cannot go with priorities, work stealing, {@code callerRuns} or {@code handOverTo}.
 *   <li>Virtual threads cannot go with a {@code threadFactory}.
 * </ul>
 */
public final class PoolBuilder extends BaseBuilder<PoolBuilder> {
  /** An idle worker checks every stripe, so their number is limited. Further workers share them. */
  private static final int MOST_STRIPES = 64;

  private static final int FIRST_JAVA_WITH_VIRTUAL_THREADS = 21;

  /** Holds the bounds, and checks each as it is set. */
  private PoolLimits bounds = PoolLimits.of(0, 1, 0, Duration.ZERO);

  private boolean hasThreads;
  private boolean hasCapacity;
  private Growth growth = Growth.QUEUE_FIRST;

  private Queueing queueing = Queueing.FIFO;
  private boolean serial;
  private boolean autoSize;
  private boolean handsOutDecorated;
  private boolean virtualThreads;
  private @Nullable ToLongFunction<Object> weigher;

  /** 0 unless {@link #perKey} was called. */
  private int runningPerKey;

  private int queuedPerKey;

  /** Stress tests shorten this, so that a few tasks span several segments. */
  int segmentLength = WaitingQueue.MAX_SEGMENT_LENGTH;

  /** Stress tests set this alone, to have the engine of virtual threads on any JVM. */
  boolean threadPerTask;

  PoolBuilder(String name) {
    super(name);
  }

  /**
   * Sets a fixed number of threads. It is the same as {@code threads(count, count)}.
   *
   * @param count at least 1
   * @return this builder
   * @throws IllegalArgumentException if it is below 1
   */
  public PoolBuilder threads(int count) {
    return threads(atLeastOne("threads", count), count);
  }

  /**
   * Bounds the threads.
   *
   * @param core the threads to keep when idle
   * @param max the most threads
   * @return this builder
   * @throws IllegalArgumentException unless {@code 0 <= core <= max} and {@code 1 <= max}
   */
  public PoolBuilder threads(int core, int max) {
    bounds = bounds.withThreads(core, max);
    hasThreads = true;
    return this;
  }

  /**
   * Bounds the queue. With 0 the pool hands off directly: it accepts a task only if a thread is
   * idle or can be started. A thread counts as idle by the time that the {@code get} of its last
   * task's future returns.
   *
   * <p>With a capacity of 0, {@link Growth#THREADS_FIRST}, {@link #autoSize}, keys, weights or
   * virtual threads, the pool bounds its running and waiting tasks together: to its maximum, or its
   * target, plus the capacity. Its queue may then briefly show a task that is on its way to an idle
   * thread.
   *
   * <p>In such a pool, a thread is still busy for a moment after it completes a stage of a {@code
   * CompletableFuture}, so a direct hand-off may refuse the next stage of a chain. A task that gets
   * no new thread may also wait for what a decorator or {@code afterExecute} still has to do for
   * the last one, so keep that brief.
   *
   * @param capacity the most tasks that may wait
   * @return this builder
   * @throws IllegalArgumentException if it is negative
   */
  public PoolBuilder queueCapacity(int capacity) {
    bounds = bounds.withQueueCapacity(capacity);
    hasCapacity = true;
    return this;
  }

  /**
   * Sets whether the pool grows before it queues. The default is the JDK's {@link
   * Growth#QUEUE_FIRST}.
   *
   * @param order the order
   * @return this builder
   */
  public PoolBuilder growth(Growth order) {
    growth = requireNonNull(order, "growth");
    return this;
  }

  /**
   * Sets the order in which waiting tasks start. The default is {@link Queueing#FIFO}.
   *
   * @param order the order
   * @return this builder
   */
  public PoolBuilder queueing(Queueing order) {
    queueing = requireNonNull(order, "queueing");
    return this;
  }

  /**
   * Absorbs bursts, and keeps the queue short under a lasting overload. Give it about half of the
   * time for which callers wait.
   *
   * <p>A burst may fill the queue until a new task would wait longer than this, as under {@link
   * #rejectIfWaitExceeds}. If the pool has to refuse a task, and its queue has not drained within
   * this time, it is overloaded. It then keeps only as many tasks waiting as it takes to keep its
   * workers busy, so those that it accepts are answered quickly: they wait about half as long as a
   * task runs, or a twentieth of this time if that is more. That ends as soon as it has workers to
   * spare. Under priorities it refuses the least urgent tasks first, though one that it has
   * accepted still waits for as long as more urgent tasks keep every worker busy.
   *
   * <p>It never drops a task that it has accepted. A refused one goes to the rejection policy,
   * which by default throws a {@link dev.millrace.policy.PoolOverloadedException}.
   *
   * <p>Each bound in time turns on {@link #timing}, and any timed pool can have all four changed by
   * {@code resize}. While one is on, the pool has one daemon thread.
   *
   * @param longestWait above 0
   * @return this builder
   * @throws IllegalArgumentException if it is 0 or negative
   */
  public PoolBuilder shedLoad(Duration longestWait) {
    bounds = bounds.withShedLoad(requireNonNull(longestWait, "shedLoad"));
    return this;
  }

  /**
   * Sends a task to the rejection policy at once if it would wait longer than this. Unlike the
   * queue's capacity, that bound stays right when tasks become slower. Under a lasting overload
   * every task waits about this long, so a service is better off with {@link #shedLoad}.
   *
   * <p>The wait is predicted from the tasks ahead, past run times, and how long the present tasks
   * have run. So hung workers are noticed, and tasks are accepted again as soon as those workers
   * are back. A task is never refused for its wait if a worker is free for it, or a thread can be
   * started.
   *
   * <p>It does not refuse on a guess. In a new pool, and behind tasks that are unusually slow, it
   * accepts tasks until it has measured a long wait. Some of those may wait longer than this: to
   * drop them, add {@link #expireAfter}.
   *
   * <p>Under {@link Growth#QUEUE_FIRST}, too long a wait starts a thread beyond the core, as a full
   * queue does. A policy that drops the oldest task does so only if that lets the new one in.
   * Otherwise {@link Rejections#discardOldest} drops the new task, and the JDK's {@code
   * DiscardOldestPolicy} throws.
   *
   * <p>A worker counts as free once it has completed a future from {@code submit}, but only a
   * moment after it has completed a {@code CompletableFuture}. The prediction leaves out pauses of
   * the whole JVM, and does not notice a worker that is blocked in a task's {@code dropped}. {@link
   * #shedLoad} uses the same prediction.
   *
   * @param time above 0
   * @return this builder
   * @throws IllegalArgumentException if it is 0 or negative
   */
  public PoolBuilder rejectIfWaitExceeds(Duration time) {
    bounds = bounds.withRejectIfWaitExceeds(requireNonNull(time, "rejectIfWaitExceeds"));
    return this;
  }

  /**
   * Drops a task that has waited longer than this, if somebody will learn of it. That is so if:
   *
   * <ul>
   *   <li>it is {@link dev.millrace.policy.Droppable};
   *   <li>it came through {@link
   *       MillraceExecutor#submitCompletable(java.util.concurrent.Callable)}, {@code invokeAll},
   *       {@code invokeAny} or a completion service;
   *   <li>or a caller has called {@code get}, {@code isDone} or {@code isCancelled} on the future
   *       that {@code submit} made for it. That future is cancelled. One look counts, so do not
   *       prune a list of futures by {@code isDone} while somebody waits for their tasks in another
   *       way.
   * </ul>
   *
   * <p>Such a task is dropped even while every worker hangs, and is {@linkplain
   * dev.millrace.monitor.PoolStats#expired counted}. No hook, decorator or rejection policy sees
   * it. Time spent in {@link Rejections#waitUpTo} counts as waiting.
   *
   * <p>Any other task runs, and is counted as {@linkplain dev.millrace.monitor.PoolStats#late
   * late}, since it may hide a caller that would wait for ever. That includes a stage of a {@link
   * java.util.concurrent.CompletableFuture}, a future that the pool did not make, and whatever a
   * subclass wraps in {@code execute}.
   *
   * <p>A drop runs on a worker or on the pool's helper thread. A callback that blocks there delays
   * later expiries and termination, until {@code shutdownNow} interrupts it.
   *
   * <p>A task that no worker reaches is dropped up to about a sixteenth of this time late: at least
   * a few milliseconds, and at most 100 if a core is free. In a long queue, one behind a task that
   * must run or is more urgent can be a second late. A pause of the whole JVM counts as waiting,
   * since the callers' deadlines pass all the same.
   *
   * @param time above 0
   * @return this builder
   * @throws IllegalArgumentException if it is 0 or negative
   */
  public PoolBuilder expireAfter(Duration time) {
    bounds = bounds.withExpireAfter(requireNonNull(time, "expireAfter"));
    return this;
  }

  /**
   * Interrupts a task that has run longer than this, once, and {@linkplain
   * dev.millrace.monitor.PoolStats#interrupted counts} it. The interrupt never comes early, and
   * never reaches another task. The task decides what follows: its future is not cancelled, and
   * shows whatever the task returns or throws. A task that a rejection policy runs elsewhere has no
   * bound. While a worker runs such a task, or is inside {@link Rejections#handOverTo} or a handler
   * of your own, the interrupt for that worker's own task waits. A pause of the whole JVM does not
   * count as running.
   *
   * <p>The interrupt comes up to about a sixteenth of this time late: at least a few milliseconds,
   * and at most 100 if a core is free. It does not end a socket read on a platform thread, and it
   * closes an NIO channel that the task is using, even one that other tasks share.
   *
   * @param time above 0
   * @return this builder
   * @throws IllegalArgumentException if it is 0 or negative
   */
  public PoolBuilder interruptAfter(Duration time) {
    bounds = bounds.withInterruptAfter(requireNonNull(time, "interruptAfter"));
    return this;
  }

  /**
   * Lets the pool look for the fewest threads that give the best throughput, between the two
   * numbers given to {@link #threads(int, int)}. While tasks wait, it tries more or fewer threads
   * from time to time, and keeps the size that does better. Only tasks that succeed count, and it
   * backs off while nearly all of them throw.
   *
   * <p>Up to that target the pool grows as under {@link Growth#THREADS_FIRST}, whatever {@link
   * #growth} says. While no task ends and the cores are free, the target rises to the maximum, so
   * choose a maximum that your dependencies can bear. It turns on {@link #timing}, and gives the
   * pool one daemon thread, and short-lived threads that are not daemons call the thread factory.
   *
   * <p>While tasks fail, it goes as low as a quarter of the last size that worked. It leaves room
   * for workers that hang, and takes the refusals of {@link #shedLoad} for demand. An idle pool
   * keeps its target, and a pause of the whole JVM does not move it. On virtual threads it cannot
   * read CPU time, and goes by throughput alone. It is the wrong choice when:
   *
   * <ul>
   *   <li>You know the limit, such as 20 connections. A fixed size loses no throughput to trials.
   *   <li>Few tasks end. Each step needs some dozens of tasks, and two for each thread, so with
   *       tasks that take seconds it needs minutes to come down.
   *   <li>Tasks hide their failures, as a {@code CompletableFuture} stage does. Their time-outs
   *       then pass for throughput, so use {@code submitCompletable}.
   *   <li>Throughput is not what you want. It will take every core.
   * </ul>
   *
   * @return this builder
   */
  public PoolBuilder autoSize() {
    autoSize = true;
    return this;
  }

  /**
   * Limits the tasks of each {@linkplain MillraceExecutor#forKey key}. With one running, a key's
   * tasks run in the order in which they were accepted, and each sees the writes of the one before.
   * With more, they start in that order, and the limit is a bulkhead for each tenant.
   *
   * <p>Keys take turns for the workers, and the tasks with no key take theirs together, with no
   * limit of their own. A key costs memory only while it has tasks. The queue's capacity bounds all
   * keys together, so keep {@code queued} well below it.
   *
   * <p>A task that is refused, cancelled or dropped is left out, and its key goes on with the next.
   * A policy that drops the oldest task takes it from the new task's own key, if that has any. No
   * policy runs a task outside the pool: {@code build} refuses those that would, and a fallback
   * that tries gets an exception. A handler of your own must not run it either, but may give it to
   * {@code execute} again before it returns. One that it passes to another thread loses its key.
   *
   * <p>To slow down the submitters of a key that is full, use {@link Rejections#waitUpTo}.
   *
   * @param running the most tasks of one key that run at once, at least 1
   * @param queued the most that wait, 0 or more
   * @return this builder
   * @throws IllegalArgumentException if either is out of range
   */
  public PoolBuilder perKey(int running, int queued) {
    if (queued < 0) {
      throw new IllegalArgumentException("perKey's queued must not be negative, but is " + queued);
    }
    runningPerKey = atLeastOne("perKey's running", running);
    queuedPerKey = queued;
    return this;
  }

  /**
   * Bounds what the waiting tasks hold, such as bytes, beside their number. A task that would take
   * the sum past the bound goes to the rejection policy. One for which a worker is free does not
   * wait, so it runs whatever it weighs; under priorities a more urgent one may still get to that
   * worker first. {@code resize} can change the bound.
   *
   * <p>{@link Rejections#discardOldest} drops as many tasks as it takes to make room.
   *
   * @param max at least 1
   * @param weigher is given the submitted {@code Runnable} or {@code Callable}, once, on the
   *     submitting thread. If it throws or returns less than 0, the submit throws
   * @return this builder
   * @throws IllegalArgumentException if {@code max} is below 1
   */
  public PoolBuilder queueWeight(long max, ToLongFunction<Object> weigher) {
    requireNonNull(weigher, "weigher");
    bounds = bounds.withQueueWeight(max);
    this.weigher = weigher;
    return this;
  }

  /**
   * Gives each task a new virtual thread, which inherits no thread-local value. It needs Java 21.
   * The maximum of {@link #threads(int, int)} is then how many tasks run at once, whatever {@link
   * #growth} says, and the core size is only the least that {@link #autoSize} may choose.
   *
   * <p>A waiting task has no thread yet, and an idle pool has none at all, even with {@link
   * #prestart}. Unless {@link #daemon} is set, one platform thread keeps the JVM alive while the
   * pool has tasks.
   *
   * <p>Tasks that never block gain nothing from this, and pay for a thread each.
   *
   * @return this builder
   */
  public PoolBuilder virtualThreads() {
    virtualThreads = true;
    threadPerTask = true;
    return this;
  }

  /**
   * Keeps a task inside its {@linkplain #decorator decorators} when it leaves the pool unrun, as
   * Spring's executor does. Use it if your code runs what a rejection handler is given, takes from
   * the queue or gets from {@code shutdownNow}. By default those are the submitted objects. A
   * future from the queue or from {@code shutdownNow} is still a {@code Future}.
   *
   * @return this builder
   */
  public PoolBuilder handOutDecorated() {
    handsOutDecorated = true;
    return this;
  }

  /**
   * Builds a running pool.
   *
   * @return the pool
   * @throws IllegalStateException naming a bound that is missing, or options that conflict
   */
  public MillraceExecutor build() {
    return build(MillraceExecutor::new);
  }

  /**
   * Builds a running pool of a subclass, and starts its threads if {@link #prestart} asks for that.
   *
   * @param constructor passes this builder to the protected constructor
   * @param <P> the subclass
   * @return the pool
   * @throws IllegalStateException naming a bound that is missing, or options that conflict
   */
  public <P extends MillraceExecutor> P build(Function<? super PoolBuilder, P> constructor) {
    return prestarted(constructor.apply(this));
  }

  /** Makes every task go through the queue, so that none overtakes another. */
  PoolBuilder serial() {
    serial = true;
    return this;
  }

  PoolConfig config() {
    requireBounds(hasThreads ? "" : "threads(core, max)", hasCapacity ? "" : "queueCapacity(n)");
    if (autoSize || TimeBounds.of(bounds).boundsWaiting()) {
      requireQueueFor(autoSize ? "autoSize" : "shedLoad, rejectIfWaitExceeds or expireAfter");
    }
    if (slackNanos > 0) {
      requireQueueFor("slack");
    }
    if (slackNanos > 0 && (autoSize || growth == Growth.THREADS_FIRST)) {
      throw invalid(
          "cannot have a slack with THREADS_FIRST or autoSize, which start a thread for a task that waits");
    }
    if (TimeBounds.of(bounds).leaveNoRoomFor(slackNanos)) {
      throw invalid(
          "needs a shedLoad, a rejectIfWaitExceeds and an expireAfter of over twice its slack");
    }
    if (autoSize && Math.max(1, bounds.coreThreads()) == bounds.maxThreads()) {
      throw invalid("needs threads(min, max) with room between the two for autoSize");
    }
    refuseConflictsOfKeysAndWeights();
    if (virtualThreads) {
      refuseConflictsOfVirtualThreads();
    }
    return config(bounds.coreThreads(), bounds.maxThreads(), weigher, virtualThreads);
  }

  private void requireQueueFor(String option) {
    if (bounds.queueCapacity() == 0) {
      throw invalid(
          "needs a queueCapacity above 0 for "
              + option
              + ", since no task waits in a direct hand-off");
    }
  }

  private void refuseConflictsOfKeysAndWeights() {
    if (!hasKeys() && weigher == null) {
      return;
    }
    String option = hasKeys() ? "perKey" : "queueWeight";
    requireQueueFor(option);
    if (slackNanos > 0) {
      throw invalid(
          "cannot have a slack with " + option + ", which must know whether a worker is free");
    }
    if (hasKeys() && queueing != Queueing.FIFO) {
      throw invalid(
          "cannot have " + queueing + " queueing with perKey, under which keys take turns");
    }
    if (hasKeys() && policyThatRunsElsewhere().isPresent()) {
      throw invalid(
          ("cannot have "
                  + policyThatRunsElsewhere().get()
                  + " with perKey, since a task would run out of its key's turn.")
              + " To slow submitters down, use Rejections.waitUpTo");
    }
  }

  private void refuseConflictsOfVirtualThreads() {
    int java = Runtime.version().feature();
    if (java < FIRST_JAVA_WITH_VIRTUAL_THREADS) {
      throw invalid(
          "needs Java "
              + FIRST_JAVA_WITH_VIRTUAL_THREADS
              + " or later for virtualThreads, but this is Java "
              + java);
    }
    if (hasThreadFactory() || slackNanos > 0) {
      throw invalid(
          "cannot have a "
              + (slackNanos > 0 ? "slack" : "threadFactory")
              + " with virtualThreads, which starts a new thread for each task");
    }
  }

  private boolean hasKeys() {
    return runningPerKey > 0;
  }

  /** Returns null unless the pool is timed. One that is can be given bounds in time later. */
  @Nullable SteeringConfig steering() {
    return monitoring().isTimed() ? new SteeringConfig(TimeBounds.of(bounds), autoSize) : null;
  }

  @Override
  Monitoring monitoring() {
    boolean steered = autoSize || TimeBounds.of(bounds).isAnyOn();
    return steered ? super.monitoring().timed() : super.monitoring();
  }

  Shown shown() {
    return handsOutDecorated ? Shown.DECORATED : Shown.SUBMITTED;
  }

  boolean isPrioritized() {
    return queueing == Queueing.PRIORITY;
  }

  WaitingQueue<Runnable> newQueue() {
    return newQueueWithoutSlack().withSlack(slackNanos);
  }

  private WaitingQueue<Runnable> newQueueWithoutSlack() {
    int capacity = Math.max(1, bounds.queueCapacity());
    if (hasKeys()) {
      return new KeyedQueue<>(
          capacity, runningPerKey, queuedPerKey, entry -> ((Job) entry).key(), parking);
    }
    return switch (queueing) {
      case FIFO -> new WaitingQueue<>(capacity, segmentLength, parking);
      case PRIORITY ->
          WaitingQueue.byPriority(capacity, entry -> ((Job) entry).priority(), parking);
      case WORK_STEALING ->
          WaitingQueue.striped(
              Math.min(bounds.maxThreads(), MOST_STRIPES), capacity, segmentLength, parking);
    };
  }

  QueueConfig queueConfigFor(WaitingQueue<Runnable> queue) {
    QueueConfig config =
        queueConfigFor(queue, autoSize || threadPerTask ? Growth.THREADS_FIRST : growth);
    return threadPerTask ? config.withThreadPerTask() : config;
  }

  private QueueConfig queueConfigFor(WaitingQueue<Runnable> queue, Growth order) {
    if (hasKeys() || weigher != null) {
      boolean growsFirst = order == Growth.THREADS_FIRST;
      CountingBound bound =
          queue instanceof KeyedQueue<Runnable> keyed
              ? new KeyedBound(keyed, runningPerKey, queuedPerKey, growsFirst)
              : new WeighedBound(queue, bounds.queueCapacity(), growsFirst);
      if (weigher != null) {
        bound.add(new WeightLimit(bound, WeightLimit.of(bounds)));
      }
      return QueueConfig.offerFirst(bound);
    }
    if (bounds.queueCapacity() == 0 || order == Growth.THREADS_FIRST) {
      return QueueConfig.byLoad(queue, bounds.queueCapacity(), order);
    }
    return serial ? QueueConfig.queueOnly(queue) : QueueConfig.queueFirst(queue);
  }
}
