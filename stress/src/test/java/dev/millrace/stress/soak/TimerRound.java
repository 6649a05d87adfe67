package dev.millrace.stress.soak;

import static java.util.concurrent.TimeUnit.MICROSECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.MillraceScheduler;
import dev.millrace.Rejections;
import dev.millrace.policy.DropReason;
import dev.millrace.policy.Droppable;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.stream.Stream;

/** One scheduler's life: timers are set, cancelled and removed, and it shuts down in mid-flight. */
@SuppressWarnings("FutureReturnValueIgnored")
final class TimerRound {
  private static final int TIMERS = 4_000;
  private static final int SUBMITTERS = 3;

  private final SplittableRandom random;
  private final Ledger ledger = new Ledger(TIMERS);
  private final TrackedThreads threads;
  private final MillraceScheduler scheduler;
  private final Map<Future<?>, Integer> ids = new ConcurrentHashMap<>();
  private final AtomicIntegerArray runs = new AtomicIntegerArray(TIMERS);
  private final AtomicIntegerArray notices = new AtomicIntegerArray(TIMERS);
  private final Set<Runnable> withdrawn = ConcurrentHashMap.newKeySet();
  private final Queue<String> faults = new ConcurrentLinkedQueue<>();
  private final Set<Runnable> returned = ConcurrentHashMap.newKeySet();
  private final AtomicInteger tickets = new AtomicInteger();
  private final int shutdownAt;
  private final RoundPlan.Shutdown shutdown;

  private record DroppableTimer(Runnable body, Runnable whenTold) implements Runnable, Droppable {
    @Override
    public void run() {
      body.run();
    }

    @Override
    public void dropped(DropReason reason) {
      whenTold.run();
    }
  }

  TimerRound(long seed) {
    random = new SplittableRandom(seed);
    threads = new TrackedThreads(seed);
    shutdownAt = random.nextInt(TIMERS);
    shutdown = RoundPlan.pickOne(random, RoundPlan.Shutdown.values());
    scheduler =
        MillraceScheduler.builder("soaked")
            .threads(random.nextInt(1, 6))
            .queueCapacity(random.nextBoolean() ? 20 : TIMERS)
            .coreTimeOut(random.nextBoolean())
            .keepAlive(Duration.ofNanos(50_000))
            .rejection(Rejections.waitUpTo(Duration.ofNanos(random.nextInt(2) * 50_000L)))
            .slack(RoundPlan.drawSlack(random))
            .threadFactory(threads)
            .build();
    scheduler.setRemoveOnCancelPolicy(random.nextBoolean());
  }

  void execute() {
    try {
      List<Future<?>> periodic = Stream.<Future<?>>generate(this::repeat).limit(3).toList();
      for (int i = 0; i < SUBMITTERS; i++) {
        SplittableRandom own = random.split();
        threads.start("submitter", () -> submit(own));
      }
      PoolRound.await(
          "the scheduler to end", () -> scheduler.isTerminated() && threads.alive().isEmpty());
      ids.forEach(this::settle);
      ids.forEach(this::auditCaller);
      assertThat(periodic)
          .allMatch(future -> future.isCancelled() || returned.contains((Runnable) future));
      assertThat(faults).isEmpty();
      assertThat(threads.unexpectedFailures()).isEmpty();
      assertThat(ledger.discrepancies()).isEmpty();
      assertThat(scheduler.getQueue()).isEmpty();
    } catch (AssertionError failure) {
      throw new AssertionError(failure.getMessage() + "\n" + scheduler + threads.dump(), failure);
    } finally {
      scheduler.shutdownNow();
    }
  }

  private Future<?> repeat() {
    AtomicBoolean running = new AtomicBoolean();
    Runnable task =
        () -> {
          if (running.getAndSet(true)) {
            faults.add("periodic runs overlap");
          }
          Thread.onSpinWait();
          running.set(false);
        };
    return scheduler.scheduleAtFixedRate(task, 0, 200, MICROSECONDS);
  }

  private void submit(SplittableRandom own) {
    Future<?> previous = null;
    for (int ticket = tickets.getAndIncrement();
        ticket < shutdownAt + 10 && ticket < TIMERS;
        ticket = tickets.getAndIncrement()) {
      if (ticket == shutdownAt) {
        shutDown();
      }
      if (previous != null && own.nextInt(3) == 0) {
        withdrawn.add((Runnable) previous);
        previous.cancel(false);
      } else if (previous != null
          && own.nextInt(20) == 0
          && scheduler.remove((Runnable) previous)) {
        withdrawn.add((Runnable) previous);
        returned.add((Runnable) previous);
        previous.cancel(false);
      }
      previous = schedule(own.nextBoolean() ? 0 : own.nextLong(2_000_000));
    }
  }

  private void shutDown() {
    switch (shutdown) {
      case ORDERLY -> scheduler.shutdown();
      case NOW -> returned.addAll(scheduler.shutdownNow());
      case GRACEFUL ->
          returned.addAll(scheduler.shutdownGracefully(Duration.ofMillis(1)).unstarted());
    }
  }

  private static boolean isDroppable(int id) {
    return id % 2 == 0;
  }

  private Future<?> schedule(long delay) {
    int id = ledger.issue();
    long due = System.nanoTime() + delay;
    Runnable body =
        () -> {
          if (runs.getAndIncrement(id) > 0 || System.nanoTime() - due < 0) {
            faults.add("timer " + id + " ran early or twice");
          }
        };
    Runnable task =
        isDroppable(id) ? new DroppableTimer(body, () -> notices.incrementAndGet(id)) : body;
    try {
      Future<?> future = scheduler.schedule(task, delay, NANOSECONDS);
      ids.put(future, id);
      return future;
    } catch (RejectedExecutionException e) {
      ledger.settle(id, Ledger.Fate.REJECTED);
      runs.incrementAndGet(id); // So that a run would show.
      return null;
    }
  }

  /** Only a plain timer that {@code shutdownNow} has returned is left for its user to end. */
  private void auditCaller(Future<?> future, int id) {
    boolean leftToUser =
        shutdown == RoundPlan.Shutdown.NOW
            && !isDroppable(id)
            && returned.contains((Runnable) future);
    if (!future.isDone() && !leftToUser) {
      ledger.complain(id, "has a future that never ended");
    }
    int answers = runs.get(id) + notices.get(id);
    if (answers > 1
        || (answers == 0 && isDroppable(id) && !withdrawn.contains((Runnable) future))) {
      ledger.complain(
          id, "ran " + runs.get(id) + " times and was told " + notices.get(id) + " times");
    }
  }

  /** A cancel may succeed on a task that is running, or that has been handed back. */
  private void settle(Future<?> future, int id) {
    boolean wasReturned = returned.contains((Runnable) future);
    if (runs.get(id) > 0) {
      ledger.settle(id, Ledger.Fate.RAN);
    } else if (future.isCancelled() && !wasReturned) {
      ledger.settle(id, Ledger.Fate.REMOVED);
    }
    if (wasReturned) {
      ledger.settle(id, Ledger.Fate.RETURNED);
    }
  }
}
