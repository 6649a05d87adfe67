package dev.millrace.stress.soak;

import dev.millrace.policy.Prioritized;
import java.util.List;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.concurrent.RunnableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/**
 * A task that enters its fate in the ledger, and may misbehave. It is a future only to hear of its
 * expiry.
 */
record SoakTask(Ledger ledger, int id, Fault fault, boolean expectsContext)
    implements RunnableFuture<Void>, Prioritized {
  /** The task that this thread is submitting, which a decorator carries to the worker. */
  static final ThreadLocal<SoakTask> SUBMITTED = new ThreadLocal<>();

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

  @Override
  public int priority() {
    return id % 5;
  }

  void settle(Ledger.Fate fate) {
    ledger.settle(id, fate);
  }

  @Override
  public void run() {
    settle(Ledger.Fate.RAN);
    if (!Objects.equals(SUBMITTED.get(), expectsContext ? this : null)) {
      throw new AssertionError("Task " + id + " has the wrong context");
    }
    switch (fault) {
      case THROWS -> throw new PlantedFailure();
      case LEAVES_INTERRUPT -> Thread.currentThread().interrupt();
      case LEAVES_PERMIT -> LockSupport.unpark(Thread.currentThread());
      case NAPS -> LockSupport.parkNanos(50_000);
      case OVERRUNS -> LockSupport.parkNanos(2_500_000);
      case NONE, BEFORE_THROWS, AFTER_THROWS -> {}
    }
  }

  /** A pool also cancels a task that has thrown through a decorator. */
  @Override
  public boolean cancel(boolean mayInterrupt) {
    if (fault != Fault.THROWS || ledger.fateOf(id) != Ledger.Fate.RAN) {
      settle(Ledger.Fate.EXPIRED);
    }
    return true;
  }

  @Override
  public boolean isCancelled() {
    return false;
  }

  @Override
  public boolean isDone() {
    return false;
  }

  @Override
  public Void get() {
    throw new UnsupportedOperationException();
  }

  @Override
  public Void get(long timeout, TimeUnit unit) {
    throw new UnsupportedOperationException();
  }
}
