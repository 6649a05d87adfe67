package dev.millrace.engine.worker;

import dev.millrace.engine.bound.Bound;
import dev.millrace.queue.DirectConsumer;
import dev.millrace.queue.WorkQueue;
import org.jspecify.annotations.Nullable;

/**
 * A worker whose every task gets a new thread. It never waits: after a task it passes its slot to a
 * new thread if the queue needs one, and otherwise retires. That thread takes the task itself, so a
 * thread that cannot be started strands none.
 */
final class OneTaskWorker extends Worker {
  private final WorkerStarter starter;
  private final RunState state;
  private final WorkQueue<Runnable> workQueue;
  private final WorkerSlot slot;

  OneTaskWorker(
      WorkerStarter starter, RunState state, Bound bound, TaskRunner runner, WorkerSlot slot) {
    super(starter, state, bound, runner, slot);
    this.starter = starter;
    this.state = state;
    this.workQueue = bound.queue();
    this.slot = slot;
  }

  @Override
  @Nullable DirectConsumer joinQueue() {
    return null;
  }

  @Override
  boolean runSomeTasks(@Nullable DirectConsumer consumer) {
    boolean used = tryRunOneTask();
    slot.idle();
    if (!state.queueNeedsEveryWorker() && tryRetireNow()) {
      return false;
    }
    // If no thread can be started, this one must go on.
    return !(used && starter.tryPassOn(slot));
  }

  private boolean tryRunOneTask() {
    Runnable task = takeFirstTask();
    boolean queued = task == null;
    if (queued && state.flags().mayTake) {
      task = workQueue.pollIfCheap();
    }
    if (task != null) {
      run(task, queued, /* goesOn= */ false);
    }
    return task != null;
  }

  private boolean tryRetireNow() {
    boolean retired = state.tryRetireUnlessNeeded(slot);
    if (retired) {
      Thread.interrupted(); // It must not reach the terminated hook.
    }
    return retired;
  }
}
