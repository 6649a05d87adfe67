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

  /**
   * Whether this thread has run a task, and not yet tried to pass its slot on. It is a field, since
   * a thread whose task threw comes back here if it got no successor. Only that thread uses it.
   */
  private boolean used;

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
    if (!used) {
      runOneTask();
    }
    slot.idle();
    if (!state.queueNeedsEveryWorker() && tryRetireNow()) {
      return false;
    }
    if (used && starter.tryPassOn(slot)) {
      return false;
    }
    used = false; // If no thread can be started, this one must go on.
    return true;
  }

  private void runOneTask() {
    Runnable task = takeFirstTask();
    boolean queued = task == null;
    if (queued && state.flags().mayTake) {
      task = workQueue.pollIfCheap();
    }
    if (task != null) {
      used = true;
      run(task, queued, /* goesOn= */ false);
    }
  }

  private boolean tryRetireNow() {
    boolean retired = state.tryRetireUnlessNeeded(slot);
    if (retired) {
      Thread.interrupted(); // It must not reach the terminated hook.
    }
    return retired;
  }
}
