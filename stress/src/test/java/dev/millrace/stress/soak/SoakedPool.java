package dev.millrace.stress.soak;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.millrace.MillraceExecutor;
import dev.millrace.PoolBuilder;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.LongAdder;

/** A pool whose hooks throw on cue, and count their calls. */
final class SoakedPool extends MillraceExecutor {
  final LongAdder afterCalls = new LongAdder();
  final AtomicInteger terminations = new AtomicInteger();

  /** Set if a worker still had a task when {@code terminated()} ran. */
  volatile boolean endedEarly;

  private final boolean faulty;

  static SoakedPool of(RoundPlan plan, TrackedThreads threads) {
    return plan.kind() == RoundPlan.PoolKind.CONSTRUCTOR
        ? new SoakedPool(plan, threads)
        : new SoakedPool(plan, plan.builder().threadFactory(threads));
  }

  private SoakedPool(RoundPlan plan, PoolBuilder builder) {
    super(builder);
    faulty = plan.faultyTasks();
  }

  private SoakedPool(RoundPlan plan, TrackedThreads threads) {
    super(plan.core(), plan.max(), plan.keepAliveNanos(), NANOSECONDS, plan.newQueue(), threads);
    faulty = plan.faultyTasks();
  }

  @Override
  protected void beforeExecute(Thread thread, Runnable task) {
    if (task instanceof SoakTask soakTask && soakTask.fault() == SoakTask.Fault.BEFORE_THROWS) {
      soakTask.settle(Ledger.Fate.VETOED);
      throw new PlantedFailure();
    }
  }

  @Override
  protected void afterExecute(Runnable task, Throwable failure) {
    afterCalls.increment();
    if (terminations.get() > 0) {
      endedEarly = true;
    }
    if (task instanceof SoakTask soakTask && soakTask.fault() == SoakTask.Fault.AFTER_THROWS) {
      throw new PlantedFailure();
    }
  }

  @Override
  protected void terminated() {
    terminations.incrementAndGet();
    // On another thread, this would cost the caller of execute or shutdownNow its answer.
    if (faulty && TrackedThreads.isWorker(Thread.currentThread())) {
      throw new PlantedFailure();
    }
  }
}
