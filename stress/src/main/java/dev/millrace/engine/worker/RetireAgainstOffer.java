package dev.millrace.engine.worker;

import static java.util.Objects.requireNonNull;
import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import dev.millrace.engine.bound.Bound;
import dev.millrace.engine.bound.ThreadLimits;
import dev.millrace.queue.WaitingQueue;
import dev.millrace.queue.WorkQueue;
import org.jspecify.annotations.NullMarked;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.ZZ_Result;

/**
 * The last worker sees the new task, or its submitter sees the worker go. Through the whole pool
 * this window is too narrow to hit, so the race is on a bare run state.
 */
@JCStressTest
@Outcome(
    id = {"false, false", "false, true", "true, true"},
    expect = ACCEPTABLE,
    desc = "One side or the other provides a worker")
@Outcome(expect = FORBIDDEN, desc = "The task is stranded")
@State
@NullMarked
public class RetireAgainstOffer {
  private static final ThreadLimits LIMITS = new ThreadLimits(0, 1, 0, false);

  /** No task runs and the pool never ends, so nothing calls it. */
  @SuppressWarnings("NullAway")
  private static final TaskRunner UNUSED_RUNNER =
      new TaskRunner(null, false, null, null, false, null, null);

  private final WorkQueue<Runnable> workQueue = new WaitingQueue<>(1);
  private final RunState state = new RunState(LIMITS, new Bound(workQueue), UNUSED_RUNNER);
  private final WorkerSlot slot = requireNonNull(state.tryReserve(ThreadLimits::max, false));

  public RetireAgainstOffer() {
    state.tryRegister(slot, Thread.currentThread(), false);
  }

  @Actor
  public void worker(ZZ_Result r) {
    r.r1 = state.tryRetire(slot, true);
  }

  @Actor
  public void submitter(ZZ_Result r) {
    workQueue.offer(() -> {});
    r.r2 = !state.flags().mayQueue && state.slots() == 0;
  }
}
