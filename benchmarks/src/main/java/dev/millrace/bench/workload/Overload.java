package dev.millrace.bench.workload;

import dev.millrace.bench.contender.Ability;
import dev.millrace.toolkit.Work;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.LongAdder;
import org.openjdk.jmh.annotations.AuxCounters;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.infra.ThreadParams;

/**
 * Submitters flood a full pool. An operation is a completed task, so neither a fast rejection nor a
 * growing queue can pass for work. Its turns are long, since each must fill the queue first.
 */
@Warmup(iterations = 8, time = 80, timeUnit = TimeUnit.MILLISECONDS)
@Measurement(iterations = 8, time = 80, timeUnit = TimeUnit.MILLISECONDS)
public class Overload extends SteadyStateWorkload {
  /**
   * Reading the completion counter disturbs the workers, so it is read once in this many offers.
   */
  private static final int OFFERS_PER_READING = 256;

  /**
   * A pool whose handler counts, and what its submitters share. The first one runs the fixtures.
   */
  @State(Scope.Benchmark)
  @SuppressWarnings("NullAway.Init") // JMH calls fill first.
  public static class CountingPool extends SharedPool {
    private final CompletionCounter completions = new CompletionCounter();
    private final LongAdder offered = new LongAdder();
    private final LongAdder rejected = new LongAdder();
    private final Runnable task = this::runTask;

    /** The completions that the submitters have claimed as their operations. */
    private final AtomicLong goal = new AtomicLong();

    /** It is 0 off the clock, so that the backlog drains at once. */
    private volatile long taskNanos;

    // Published by awaitSubmitters.
    private Gate gate;
    private int burst;
    private Usage atStart;
    private long completedAtStart;
    private long rejectedAtStart;

    @Override
    StandardSpec spec(int workers) {
      return new StandardSpec(workers, rejected::increment);
    }

    void fill(Shape shape) throws InterruptedException {
      gate = Gate.hold(running);
      offer(StandardSpec.BOUND);
      taskNanos = shape.taskNanos();
      burst = shape.burst();
      completedAtStart = completions.completed();
      goal.set(completedAtStart);
      rejectedAtStart = rejected.sum();
      atStart = UsageMeter.allThreads();
    }

    private void drain(Cost cost, RejectionCount count) {
      cost.record(
          UsageMeter.allThreads().minus(atStart), completions.completed() - completedAtStart);
      count.rejections = rejected.sum() - rejectedAtStart;
      taskNanos = 0;
      completions.expect(offered.sumThenReset() - rejected.sumThenReset());
      completions.awaitCompletion();
    }

    private void offer(int count) {
      ExecutorService executor = executor();
      for (int i = 0; i < count; i++) {
        try {
          executor.execute(task);
        } catch (RejectedExecutionException noHookForAHandler) {
          rejected.increment();
        }
      }
      offered.add(count);
    }

    private void runTask() {
      long nanos = taskNanos;
      if (nanos > 0) {
        Work.spin(nanos);
      }
      completions.count();
    }
  }

  /** The count that JMH saves beside the score. */
  @State(Scope.Thread)
  @AuxCounters(AuxCounters.Type.EVENTS)
  public static class RejectionCount {
    /** How many tasks were rejected while the clock ran. */
    public long rejections;
  }

  /** Fills the queue. */
  @Setup(Level.Iteration)
  public void fill(CountingPool pool, BenchmarkParams benchmark, ThreadParams thread)
      throws InterruptedException {
    if (thread.getThreadIndex() == 0) {
      pool.fill(Shape.of(benchmark));
    }
    pool.awaitSubmitters();
  }

  /** Offers tasks until the workers have completed another burst's worth. */
  @Benchmark
  @OperationsPerInvocation(Bursts.SIZE)
  @Case(
      id = "overload.full",
      order = 600,
      about = "{task} completed while a full queue is flooded by {submitters}",
      needs = {Ability.WORKERS, Ability.QUEUE, Ability.BOUND},
      taskNanos = 1_000,
      tasks = Tasks.SPIN,
      takes = {Quantity.WORKERS, Quantity.SUBMITTERS, Quantity.TASK},
      millis = 3_200)
  public void full(CountingPool pool) {
    // Not in the fixture, or tasks would complete before the clock starts.
    pool.gate.open();
    long goal = pool.goal.addAndGet(pool.burst);
    while (pool.completions.completed() < goal) {
      pool.offer(OFFERS_PER_READING);
    }
  }

  /** Checks that submitted = completed + rejected. JMH waits for every submitter first. */
  @TearDown(Level.Iteration)
  public void drain(CountingPool pool, Cost cost, RejectionCount count, ThreadParams thread) {
    if (thread.getThreadIndex() == 0) {
      pool.drain(cost, count);
    } else {
      // JMH's threads can change places between iterations.
      cost.record(Usage.NONE, 0);
    }
    // After the last iteration, the first to leave stops the pool.
    pool.awaitSubmitters();
  }
}
