package dev.millrace.stress.soak;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.millrace.MillraceExecutor;
import dev.millrace.PoolBuilder;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.LongAdder;

/** A pool whose hooks throw on cue, and count their calls. It knows the task in each future. */
final class SoakedPool extends MillraceExecutor {
  final LongAdder afterCalls = new LongAdder();
  final AtomicInteger terminations = new AtomicInteger();

  /** Set if a worker still had a task when {@code terminated()} ran. */
  volatile boolean endedEarly;

  private final boolean faulty;
  private final boolean cancelsVetoed;
  private final Map<Runnable, SoakTask> wrapped = new ConcurrentHashMap<>();

  static SoakedPool of(RoundPlan plan, TrackedThreads threads) {
    return plan.kind() == RoundPlan.PoolKind.CONSTRUCTOR
        ? new SoakedPool(plan, threads)
        : new SoakedPool(
            plan,
            plan.options().threads() == Options.Threads.VIRTUAL
                ? plan.builder().uncaughtExceptionHandler(threads::hear)
                : plan.builder().threadFactory(threads));
  }

  private SoakedPool(RoundPlan plan, PoolBuilder builder) {
    super(builder);
    cancelsVetoed = true;
    faulty = plan.faultyTasks();
  }

  private SoakedPool(RoundPlan plan, TrackedThreads threads) {
    super(plan.core(), plan.max(), plan.keepAliveNanos(), NANOSECONDS, plan.newQueue(), threads);
    cancelsVetoed = false;
    faulty = plan.faultyTasks();
  }

  /** Returns the task behind an object that the pool shows, or null if it is not in the ledger. */
  SoakTask taskOf(Runnable shown) {
    return shown instanceof SoakTask task ? task : wrapped.get(shown);
  }

  /** Takes back a task that the pool hands over untouched. */
  void takeBack(Runnable shown, Ledger.Fate fate) {
    taskOf(shown).takeBack(shown, fate, /* answered= */ false);
  }

  @Override
  public void execute(Runnable shown) {
    SoakTask task = SoakTask.SUBMITTED.get();
    if (task != null && task != shown) {
      wrapped.put(shown, task);
    }
    super.execute(shown);
  }

  @Override
  protected void beforeExecute(Thread thread, Runnable shown) {
    SoakTask task = taskOf(shown);
    if (task == null) {
      return;
    }
    if (task.fault == SoakTask.Fault.BEFORE_THROWS) {
      task.takeBack(shown, Ledger.Fate.VETOED, cancelsVetoed || task.route.asksToBeTold());
      throw new PlantedFailure();
    }
    task.start();
  }

  @Override
  protected void afterExecute(Runnable shown, Throwable failure) {
    afterCalls.increment();
    if (terminations.get() > 0) {
      endedEarly = true;
    }
    SoakTask task = taskOf(shown);
    if (task != null && task.fault == SoakTask.Fault.AFTER_THROWS) {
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
