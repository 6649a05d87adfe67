package dev.millrace.engine.worker;

import static java.util.Objects.requireNonNull;

import dev.millrace.concurrent.Uncaught;
import dev.millrace.engine.bound.Bound;
import dev.millrace.engine.bound.ThreadLimits;
import dev.millrace.queue.Backoff;
import dev.millrace.queue.DirectConsumer;
import dev.millrace.queue.Head;
import dev.millrace.queue.ProducerWaiters;
import dev.millrace.queue.WorkQueue;
import dev.millrace.task.Job;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** One thread's loop: it takes tasks and runs them, until the pool can spare it. */
sealed class Worker implements Runnable permits OneTaskWorker {
  /**
   * After a shutdown, the longest wait for a task that was seen in the queue. A user can remove
   * that task through {@code getQueue()}, and then nothing would wake the worker.
   */
  private static final long SHUTDOWN_RECHECK_NANOS = TimeUnit.MILLISECONDS.toNanos(100);

  /** A pause in which a thread that is interrupting this worker can finish doing so. */
  static final long INTERRUPT_DELIVERY_NANOS = 10_000;

  private static final long FOR_EVER = -1;

  private final WorkerStarter starter;
  private final RunState state;
  private final RunFlags flags;
  private final WorkQueue<Runnable> workQueue;
  private final Bound bound;
  private final TaskRunner runner;
  private final @Nullable TimeLimiter limiter;
  private final WorkerSlot slot;

  /** Null unless the bound or the limiter needs to see each job. */
  private final Bound.@Nullable Seat seat;

  /** The slot's count of tasks when this worker got it. */
  private final long completedBefore;

  // Set before the thread starts, and from then on used by that thread alone.
  private boolean assigned;
  private @Nullable Runnable firstTask;

  Worker(WorkerStarter starter, RunState state, Bound bound, TaskRunner runner, WorkerSlot slot) {
    this.starter = starter;
    this.state = state;
    this.flags = state.flags();
    this.workQueue = bound.queue();
    this.bound = bound;
    this.runner = runner;
    this.limiter = runner.limiter();
    this.slot = slot;
    this.seat = bound.needsJobs() || limiter != null ? bound.newSeat() : null;
    this.completedBefore = slot.completed();
  }

  /** Allows this worker to run, now that its thread is registered. */
  void assign(@Nullable Runnable task) {
    assigned = true;
    firstTask = task;
    if (task != null) {
      slot.showLabelOf(task);
      slot.taskStarted(); // So that it is counted by the time execute returns.
    }
  }

  @Override
  public void run() {
    if (!assigned) {
      return; // The factory started the thread itself, and the submitter has been told so.
    }
    try {
      runTasks();
    } finally {
      if (limiter != null) {
        InterruptWindow.OF_THREAD.remove();
      }
      if (seat != null) {
        seat.unbind();
      }
      state.ownThreads().workerEnded();
      workQueue.leave();
      state.slotFreed();
    }
  }

  private @Nullable DirectConsumer registerThread() {
    try {
      state.ownThreads().workerStarted();
      if (limiter != null) {
        requireNonNull(slot.interruptWindow).bindToThread(() -> state.phase().isStopped());
      }
      if (seat != null) {
        seat.bind();
      }
      return joinQueue();
    } catch (VirtualMachineError | LinkageError shortOfMemory) {
      return null; // The worker can do without these, and must not lose its first task.
    }
  }

  @Nullable DirectConsumer joinQueue() {
    return workQueue.join();
  }

  private void runTasks() {
    DirectConsumer consumer = registerThread();
    while (true) {
      try {
        while (runSomeTasks(consumer)) {}
        return;
      } catch (Throwable failure) {
        if (!mustKeepRunningAfter(failure)) {
          throw failure;
        }
        Uncaught.report(failure);
      }
    }
  }

  /**
   * Returns false once this worker has retired. This is the whole body of the caller's loop, since
   * that loop is entered once and so stays interpreted for a long time. Chosen on {@code paced.1k}.
   */
  boolean runSomeTasks(@Nullable DirectConsumer consumer) {
    if (!runNextTask()) {
      return false;
    }
    if (consumer != null) {
      runDirectly(consumer.head(), consumer.backoff(), consumer.producers(), consumer.mostInARow());
    }
    return true;
  }

  /** A method of its own, so that no frame holds the last task while the worker waits. */
  private boolean runNextTask() {
    boolean queued = firstTask == null;
    Runnable task = nextTask();
    if (task == null) {
      return false;
    }
    do {
      task = run(task, queued, /* goesOn= */ true);
      queued = true;
    } while (task != null);
    return true;
  }

  /**
   * The flat path: takes one task at a time from the head, until anything is out of the ordinary.
   *
   * <p>It serves every pool over a {@code MillraceQueue}, except with priorities or keys. The
   * worker never marks its slot as waiting here, so it gets no wake-up interrupt.
   */
  private void runDirectly(Head head, Backoff backoff, ProducerWaiters producers, int most) {
    // After each volatile read, compiled code would load these fields again.
    RunFlags flags = this.flags;
    WorkerSlot slot = this.slot;
    TaskListener listener = seat == null && runner.isBare() ? runner.listener() : null;

    for (int i = 0; i < most && flags.mayTake; i++) {
      Object task = head.tryPoll();
      if (task == null) {
        return;
      }
      if (task == Head.LOST) {
        slot.idle();
        backoff.afterLostCell(slot.completed() - completedBefore);
        return;
      }
      producers.signal();
      if (listener == null) {
        run((Runnable) task, /* queued= */ true, /* goesOn= */ false);
      } else {
        runBare((Runnable) task, slot, flags, listener);
      }
    }
  }

  /**
   * Does what {@link #run(Runnable, boolean, boolean)} comes down to with no hooks, timing or
   * count.
   */
  private void runBare(Runnable entry, WorkerSlot slot, RunFlags flags, TaskListener listener) {
    slot.showLabelOf(entry);
    slot.taskStarted();
    try {
      clearInterruptUnlessStopped(flags);
      listener.run(entry, null);
    } catch (Throwable failure) {
      runner.failed(entry, failure);
      throw failure;
    } finally {
      slot.taskEnded();
    }
  }

  /**
   * Runs an entry, or drops it if it has expired.
   *
   * @param goesOn whether the bound may take the next entry as this one ends, which is returned
   */
  final @Nullable Runnable run(Runnable entry, boolean queued, boolean goesOn) {
    Bound.Seat seat = this.seat;
    if (seat != null && !tryBegin((Job) entry, queued, seat)) {
      return null;
    }
    slot.showLabelOf(entry);
    slot.taskStarted();
    boolean polls = false;
    Runnable next = null;
    try {
      clearInterruptUnlessStopped(flags);
      runner.run(entry, slot);
      polls = goesOn && flags.mayTake;
    } finally {
      if (seat != null) {
        // First, so that whoever finds the task completed also finds its place free.
        next = seat.end((Job) entry, polls);
      }
      slot.taskEnded();
    }
    return next;
  }

  /** Tells the bound of a job. Returns false if the job had expired, and has been dropped. */
  private boolean tryBegin(Job job, boolean queued, Bound.Seat seat) {
    if (queued) {
      bound.leftQueue(job);
    }
    seat.begin(job, queued);
    if (limiter != null && limiter.expiresAtStart(job, slot.clock())) {
      expire(job, limiter, seat);
      return false;
    }
    return true;
  }

  /** The drop may run a user's callback, during which this worker must not count as idle. */
  private void expire(Job job, TimeLimiter limiter, Bound.Seat seat) {
    slot.idle();
    slot.taskAbandoned();
    try {
      clearInterruptUnlessStopped(flags);
      limiter.expire(job);
    } finally {
      seat.end(job, /* polls= */ false);
    }
  }

  /**
   * Clears the interrupt first and reads the state second. {@code shutdownNow} writes the state and
   * then interrupts, so if this clears that interrupt, it also sees the new state.
   */
  private void clearInterruptUnlessStopped(RunFlags flags) {
    Thread.interrupted();
    if (!flags.mayTake && state.phase().isStopped()) {
      Thread.currentThread().interrupt();
    }
  }

  /** Returns the next task, or null once this worker has retired. */
  private @Nullable Runnable nextTask() {
    Runnable task = takeFirstTask();
    if (task != null) {
      return task;
    }
    if (flags.mayTake) {
      task = workQueue.pollIfCheap();
    }
    return task != null ? task : awaitTaskOrRetire();
  }

  final @Nullable Runnable takeFirstTask() {
    Runnable task = firstTask;
    if (task != null) {
      firstTask = null;
    }
    return task;
  }

  private @Nullable Runnable awaitTaskOrRetire() {
    boolean expired = false;
    slot.forgetLabel();
    slot.idle();
    while (!tryRetire(expired)) {
      slot.beginWait();
      try {
        expired = false;
        if (mustLeave()) {
          continue;
        }
        long keepAlive = keepAlive();
        long timeout = state.phase() == Phase.RUNNING ? keepAlive : atMostRecheckTime(keepAlive);
        Runnable task = await(timeout);
        if (task != null) {
          return task;
        }
        expired = !Thread.interrupted() && timeout == keepAlive;
      } catch (InterruptedException wakeUp) {
        // Look at the state again.
      } finally {
        endWait();
      }
    }
    Thread.interrupted(); // A wake-up interrupt must not reach the terminated hook.
    return null;
  }

  private boolean tryRetire(boolean expired) {
    return (expired || mustLeave()) && state.tryRetire(slot, expired);
  }

  private boolean mustLeave() {
    return state.slots() > state.limits().allowed() || state.isOutOfWork();
  }

  private long keepAlive() {
    ThreadLimits limits = state.limits();
    return state.slots() > limits.permanent() ? limits.keepAliveNanos() : FOR_EVER;
  }

  private static long atMostRecheckTime(long nanos) {
    return nanos == FOR_EVER ? SHUTDOWN_RECHECK_NANOS : Math.min(nanos, SHUTDOWN_RECHECK_NANOS);
  }

  private @Nullable Runnable await(long nanos) throws InterruptedException {
    return workQueue.awaitItem(nanos != FOR_EVER, nanos);
  }

  private void endWait() {
    while (!slot.tryEndWait()) {
      Thread.interrupted(); // Otherwise the park would return at once.
      LockSupport.parkNanos(INTERRUPT_DELIVERY_NANOS);
    }
  }

  /**
   * Starts a replacement thread after a task or a hook has thrown. Returns true if none could start
   * and queued tasks would be stranded, in which case this thread must carry on.
   */
  private boolean mustKeepRunningAfter(Throwable failure) {
    state.unregister(slot);
    return !starter.tryStartSuccessor(slot, failure)
        && state.registerAgainIfNeeded(slot, Thread.currentThread());
  }
}
