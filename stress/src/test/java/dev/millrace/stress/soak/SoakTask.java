package dev.millrace.stress.soak;

import static java.util.concurrent.TimeUnit.MICROSECONDS;

import dev.millrace.MillraceExecutor;
import dev.millrace.PoolView;
import dev.millrace.policy.DropReason;
import dev.millrace.policy.Droppable;
import dev.millrace.policy.Prioritized;
import java.time.Duration;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;

/** A task that enters its fate in the ledger, keeps what its caller learns, and may misbehave. */
sealed class SoakTask implements Runnable, Callable<Integer>, Prioritized {
  /** The task that this thread is submitting, which a decorator carries to the worker. */
  static final ThreadLocal<SoakTask> SUBMITTED = new ThreadLocal<>();

  /** Set on each thread that has run a task. */
  private static final ThreadLocal<Boolean> USED = new ThreadLocal<>();

  enum Fault {
    NONE,
    THROWS,
    BEFORE_THROWS,
    AFTER_THROWS,
    LEAVES_INTERRUPT,
    LEAVES_PERMIT,
    NAPS,
    OVERRUNS;

    private static final List<Fault> ALL = List.of(values());

    /** Faults are rare, since many of them cost a new thread. */
    static Fault draw(SplittableRandom random) {
      return random.nextInt(300) == 0 ? ALL.get(random.nextInt(ALL.size())) : NONE;
    }
  }

  final Ledger ledger;
  final int id;
  final Route route;
  final Fault fault;
  private final boolean expectsContext;
  private final boolean expectsNewThread;
  private final KeyOrder order;
  private final Thread submitter = Thread.currentThread();

  // Each is null if it has none.
  private final Integer key;
  private final Duration deadline;

  /** Its submitter writes this. It stays null if the route has no future, or the submit threw. */
  private volatile Future<?> future;

  /** Its worker sets this, once {@code beforeExecute} has let it pass. */
  private volatile boolean started;

  /** Only its worker uses this. */
  private boolean endedBeforeItsStart;

  /** The thread that has been handed its stage, and completes that outside the pool. */
  private volatile Thread rescuer;

  private SoakTask(
      RoundPlan plan, Ledger ledger, KeyOrder order, Route route, SplittableRandom random) {
    this.ledger = ledger;
    this.order = order;
    this.id = ledger.issue();
    this.route = route;
    this.fault = plan.faultyTasks() ? Fault.draw(random) : Fault.NONE;
    this.expectsContext = plan.carriesContext();
    this.expectsNewThread =
        plan.options().threads() != Options.Threads.POOLED && !plan.faultyFactory();
    this.key = plan.options().drawKey(random);
    this.deadline = plan.options().drawDeadline(random);
  }

  static SoakTask draw(RoundPlan plan, Ledger ledger, KeyOrder order, SplittableRandom random) {
    Route route = Route.draw(plan, random);
    return route.isDroppable()
        ? new DroppableTask(plan, ledger, order, route, random)
        : new SoakTask(plan, ledger, order, route, random);
  }

  /** Submits it, and does with the future what its route says. */
  @SuppressWarnings("FutureReturnValueIgnored") // orTimeout returns the same future.
  final void submitTo(MillraceExecutor pool) {
    SUBMITTED.set(this);
    PoolView keyed = key == null ? null : pool.forKey(key);
    PoolView view =
        deadline == null ? keyed : keyed == null ? pool.within(deadline) : keyed.within(deadline);
    Executor way = view == null ? pool : view;
    Callable<Integer> body = this;
    Supplier<Future<?>> submit = () -> view == null ? pool.submit(body) : view.submit(body);
    switch (route) {
      case EXECUTE, EXECUTE_DROPPABLE -> way.execute(this);
      case EXECUTE_FUTURE -> {
        FutureTask<Integer> own = new PrioritizedFuture(this);
        way.execute(own);
        future = own;
      }
      case SUBMIT_UNWATCHED, SUBMIT_DROPPABLE -> future = submit.get();
      case SUBMIT_WATCHED -> {
        future = submit.get();
        boolean unused = future.isDone();
      }
      case STAGE -> future = CompletableFuture.supplyAsync(this::call, way);
      case COMPLETABLE -> submitCompletable(pool, view);
      case COMPLETABLE_CANCELLED -> submitCompletable(pool, view).cancel(id % 2 == 0);
      case COMPLETABLE_TIMED_OUT -> submitCompletable(pool, view).orTimeout(id % 500, MICROSECONDS);
      case COMPLETABLE_COMPLETED -> submitCompletable(pool, view).complete(Ending.OTHERS_VALUE);
    }
  }

  private CompletableFuture<Integer> submitCompletable(MillraceExecutor pool, PoolView view) {
    Callable<Integer> body = this;
    CompletableFuture<Integer> result =
        view == null ? pool.submitCompletable(body) : view.submitCompletable(body);
    future = result;
    return result;
  }

  final Future<?> future() {
    return future;
  }

  /** Returns what it has been told as a {@link Droppable}, or null. */
  DropReason told() {
    return null;
  }

  @Override
  public final int priority() {
    return id % 5;
  }

  final void settle(Ledger.Fate fate) {
    ledger.settle(id, fate);
  }

  /** Whether a worker has gone on to run it. That does nothing if it has been given up. */
  final boolean wasStarted() {
    return started;
  }

  final void start() {
    if (started) {
      ledger.complain(id, "was started twice");
    }
    started = true;
    endedBeforeItsStart = route.isCompletable() && future != null && future.isDone();
  }

  /**
   * Takes it back from the pool, and does for its future what the contract leaves to a user.
   *
   * @param shown the object that the pool has handed back
   * @param answered whether it is up to the pool to end the future, which a stage's never is
   */
  final void takeBack(Runnable shown, Ledger.Fate fate, boolean answered) {
    settle(fate);
    if (route == Route.STAGE) {
      rescuer = Thread.currentThread();
      shown.run();
      rescuer = null;
    } else if (!answered && shown instanceof Future<?> left) {
      if (!left.cancel(false) && route.givenUpAs == null) {
        ledger.complain(id, "was " + fate + " with a future that had already ended");
      }
    }
  }

  @Override
  public final void run() {
    int unused = call();
  }

  @Override
  public final Integer call() {
    if (rescuer == Thread.currentThread()) {
      return id;
    }
    settle(Ledger.Fate.RAN);
    if (SUBMITTED.get() != (expectsContext ? this : null)) {
      ledger.complain(id, "ran in the wrong context");
    }
    if (endedBeforeItsStart) {
      ledger.complain(id, "ran although it had been given up");
    }
    if (expectsNewThread && USED.get() != null) {
      ledger.complain(id, "ran on the thread of another");
    }
    USED.set(true);
    if (key == null) {
      misbehave();
      return id;
    }
    order.begin(key, submitter, id);
    try {
      misbehave();
      return id;
    } finally {
      order.end(key);
    }
  }

  private void misbehave() {
    switch (fault) {
      case THROWS -> throw new PlantedFailure();
      case LEAVES_INTERRUPT -> Thread.currentThread().interrupt();
      case LEAVES_PERMIT -> LockSupport.unpark(Thread.currentThread());
      case NAPS -> LockSupport.parkNanos(50_000);
      case OVERRUNS -> LockSupport.parkNanos(2_500_000);
      case NONE, BEFORE_THROWS, AFTER_THROWS -> {}
    }
  }

  private static final class DroppableTask extends SoakTask implements Droppable {
    private final AtomicReference<DropReason> told = new AtomicReference<>();

    DroppableTask(
        RoundPlan plan, Ledger ledger, KeyOrder order, Route route, SplittableRandom random) {
      super(plan, ledger, order, route, random);
    }

    @Override
    public void dropped(DropReason reason) {
      if (!told.compareAndSet(null, reason)) {
        ledger.complain(id, "was told " + told + " and then " + reason);
      }
    }

    @Override
    DropReason told() {
      return told.get();
    }
  }

  private static final class PrioritizedFuture extends FutureTask<Integer> implements Prioritized {
    private final int priority;

    PrioritizedFuture(SoakTask task) {
      super(task);
      priority = task.priority();
    }

    @Override
    public int priority() {
      return priority;
    }
  }
}
