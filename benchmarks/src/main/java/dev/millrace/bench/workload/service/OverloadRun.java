package dev.millrace.bench.workload.service;

import dev.millrace.bench.contender.DeadlineSpec;
import dev.millrace.bench.contender.PoolSpec;
import dev.millrace.policy.DropReason;
import dev.millrace.policy.Droppable;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/** Sends a load to a pool once, in an open loop: no caller waits for another. */
public final class OverloadRun {
  private final OverloadLoad load;
  private final List<Request> requests;
  private final List<Call> calls = new ArrayList<>();
  private final LongAdder repeats = new LongAdder();

  /** Written by the sender before it sends. The {@code nanoTime} at which the phases begin. */
  private volatile long origin;

  private volatile @Nullable Thread sender;

  /** Only the sender uses it. The call that it is handing to the pool. */
  private @Nullable Call sending;

  /** Set by the sender once every caller has given up, so that a backlog drains at once. */
  private volatile boolean over;

  /** Plans the arrivals. */
  public OverloadRun(OverloadLoad load) {
    this.load = load;
    requests = RequestPlan.of(load);
    requests.forEach(request -> calls.add(new Call(request)));
  }

  /** Returns the set-up for this run's pool, which has these threads and this bound. */
  public PoolSpec spec(PoolSpec pool) {
    return new DeadlineSpec(
        pool,
        Duration.ofMillis(load.deadlineMillis()),
        Duration.ofMillis(load.taskMillis()),
        task -> callOf(task).turnAway(Fate.Kind.REJECTED),
        task -> callOf(task).turnAway(Fate.Kind.SKIPPED));
  }

  /** Sends every request at its time, terminates the pool, and checks that no task was lost. */
  public Timeline measure(ExecutorService pool) throws InterruptedException {
    sender = Thread.currentThread();
    origin = System.nanoTime() + Time.nanos(load.warmUpSeconds());
    for (Call call : calls) {
      Time.sleepUntil(origin + Time.nanos(call.request.arrival()));
      send(call, pool);
    }
    Time.sleep(load.deadlineSeconds());
    over = true;
    pool.shutdown();
    Time.awaitTermination(pool);
    return new OverloadScore(load, requests, fates()).timeline();
  }

  private void send(Call call, ExecutorService pool) {
    sending = call;
    try {
      pool.execute(call);
    } catch (RejectedExecutionException e) {
      Fate known = call.fate.get();
      // A pool may both call the handler and throw.
      if (known == null || known.kind() != Fate.Kind.REJECTED) {
        call.turnAway(Fate.Kind.REJECTED);
      }
    } finally {
      sending = null;
    }
  }

  /** A pool that wraps its tasks gives its handler the wrapper, of the task that is being sent. */
  private Call callOf(Runnable task) {
    if (task instanceof Call call) {
      return call;
    }
    if (Thread.currentThread().equals(sender) && sending != null) {
      return sending;
    }
    throw new IllegalArgumentException("Pass the task that execute was given, and not " + task);
  }

  private List<Fate> fates() {
    List<Fate> fates =
        calls.stream().map(call -> call.fate.get()).filter(Objects::nonNull).toList();
    if (fates.size() < calls.size() || repeats.sum() > 0) {
      throw new IllegalStateException(
          "Of %d tasks, %d ran, %d were rejected, %d dropped and %d skipped, with %d repeats"
              .formatted(
                  calls.size(),
                  count(fates, Fate.Kind.RAN),
                  count(fates, Fate.Kind.REJECTED),
                  count(fates, Fate.Kind.DROPPED),
                  count(fates, Fate.Kind.SKIPPED),
                  repeats.sum()));
    }
    return fates;
  }

  private static long count(List<Fate> fates, Fate.Kind kind) {
    return fates.stream().filter(fate -> fate.kind() == kind).count();
  }

  /** Every pool gets this task. It lets Millrace expire it, as a service's own request would. */
  private final class Call implements Runnable, Droppable {
    private final Request request;

    /** Set once, by the thread that runs it or turns it away. */
    private final AtomicReference<@Nullable Fate> fate = new AtomicReference<>();

    Call(Request request) {
      this.request = request;
    }

    @Override
    public void run() {
      double start = Time.secondsSince(origin);
      if (over || load.restEndsBetween(request.arrival(), start)) {
        settle(Fate.unanswered(Fate.Kind.RAN, start));
        return;
      }
      Time.sleep(request.calmSeconds() * load.phaseAt(start).slowdown());
      settle(new Fate(Fate.Kind.RAN, start, Time.secondsSince(origin)));
    }

    @Override
    public void dropped(DropReason reason) {
      turnAway(Fate.Kind.DROPPED);
    }

    void turnAway(Fate.Kind kind) {
      settle(Fate.unanswered(kind, Time.secondsSince(origin)));
    }

    private void settle(Fate met) {
      if (!fate.compareAndSet(null, met)) {
        repeats.increment();
      }
    }
  }
}
