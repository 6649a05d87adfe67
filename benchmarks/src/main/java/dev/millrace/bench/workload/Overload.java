package dev.millrace.bench.workload;

import dev.millrace.bench.contender.Ability;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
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

/**
 * One submitter floods a full pool. An operation is a completed task, so neither a fast rejection
 * nor a growing queue can pass for work. Its turns are long, since each must fill the queue first.
 */
@Warmup(iterations = 8, time = 80, timeUnit = TimeUnit.MILLISECONDS)
@Measurement(iterations = 8, time = 80, timeUnit = TimeUnit.MILLISECONDS)
@SuppressWarnings("NullAway.Init") // JMH calls fill first.
public class Overload extends SteadyStateWorkload {
  private static final long TASK_NANOS = 1_000;

  /**
   * Reading the completion counter disturbs the workers, so it is read once in this many offers.
   */
  private static final int OFFERS_PER_READING = 256;

  private final CompletionCounter completions = new CompletionCounter();
  private final Runnable task = completions.task(TASK_NANOS);
  private Gate gate;
  private Usage atStart;
  private long completedAtStart;
  private long goal;

  /** A pool whose handler counts. */
  @State(Scope.Benchmark)
  public static class CountingPool extends SharedPool {
    // Handlers run on the submitter, and there is one.
    private long rejected;

    @Override
    StandardSpec spec() {
      return new StandardSpec(StandardSpec.CORES, () -> rejected++);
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
  public void fill(CountingPool pool) throws InterruptedException {
    gate = Gate.hold(pool.running);
    offer(pool, StandardSpec.BOUND);
    completedAtStart = completions.completed();
    goal = completedAtStart;
    pool.rejected = 0;
    atStart = UsageMeter.allThreads();
  }

  /** Offers tasks until the workers have completed another burst's worth. */
  @Benchmark
  @OperationsPerInvocation(Bursts.SIZE)
  @Case(
      id = "overload.full",
      order = 600,
      about = "A 1 us task completed while a submitter floods a full queue",
      needs = {Ability.WORKERS, Ability.QUEUE, Ability.BOUND},
      millis = 3_200)
  public void full(CountingPool pool) {
    // Not in the fixture, or tasks would complete before the clock starts.
    gate.open();
    goal += Bursts.SIZE;
    while (completions.completed() < goal) {
      offer(pool, OFFERS_PER_READING);
    }
  }

  /** Checks that submitted = completed + rejected. */
  @TearDown(Level.Iteration)
  public void drain(CountingPool pool, Cost cost, RejectionCount count) {
    cost.record(UsageMeter.allThreads().minus(atStart), completions.completed() - completedAtStart);
    count.rejections = pool.rejected;
    completions.awaitCompletion();
  }

  private void offer(CountingPool pool, int count) {
    ExecutorService executor = pool.executor();
    long before = pool.rejected;
    for (int i = 0; i < count; i++) {
      try {
        executor.execute(task);
      } catch (RejectedExecutionException noHookForAHandler) {
        pool.rejected++;
      }
    }
    completions.expect(count - (pool.rejected - before));
  }
}
