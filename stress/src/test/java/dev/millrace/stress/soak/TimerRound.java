package dev.millrace.stress.soak;

import static java.util.concurrent.TimeUnit.MICROSECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.MillraceScheduler;
import dev.millrace.Rejections;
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
  private final Queue<String> faults = new ConcurrentLinkedQueue<>();
  private final Set<Runnable> returned = ConcurrentHashMap.newKeySet();
  private final AtomicInteger tickets = new AtomicInteger();
  private final int shutdownAt;
  private final boolean abrupt;

  TimerRound(long seed) {
    random = new SplittableRandom(seed);
    threads = new TrackedThreads(seed);
    shutdownAt = random.nextInt(TIMERS);
    abrupt = random.nextBoolean();
    scheduler =
        MillraceScheduler.builder("soaked")
            .threads(random.nextInt(1, 6))
            .queueCapacity(random.nextBoolean() ? 20 : TIMERS)
            .coreTimeOut(random.nextBoolean())
            .keepAlive(Duration.ofNanos(50_000))
            .rejection(Rejections.waitUpTo(Duration.ofNanos(random.nextInt(2) * 50_000L)))
            .threadFactory(threads)
            .build();
    scheduler.setRemoveOnCancelPolicy(random.nextBoolean());
  }

  /** Returns the balanced ledger. */
  Ledger execute() {
    try {
      List<Future<?>> periodic = Stream.<Future<?>>generate(this::repeat).limit(3).toList();
      for (int i = 0; i < SUBMITTERS; i++) {
        SplittableRandom own = random.split();
        threads.start("submitter", () -> submit(own));
      }
      PoolRound.await(
          "the scheduler to end", () -> scheduler.isTerminated() && threads.alive().isEmpty());
      ids.forEach(this::settle);
      assertThat(periodic)
          .allMatch(future -> future.isCancelled() || returned.contains((Runnable) future));
      assertThat(faults).isEmpty();
      assertThat(threads.unexpectedFailures()).isEmpty();
      assertThat(ledger.discrepancies()).isEmpty();
      assertThat(scheduler.getQueue()).isEmpty();
      return ledger;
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
      if (ticket == shutdownAt && abrupt) {
        returned.addAll(scheduler.shutdownNow());
      } else if (ticket == shutdownAt) {
        scheduler.shutdown();
      }
      if (previous != null && own.nextInt(3) == 0) {
        previous.cancel(false);
      } else if (previous != null
          && own.nextInt(20) == 0
          && scheduler.remove((Runnable) previous)) {
        returned.add((Runnable) previous);
      }
      previous = schedule(own.nextBoolean() ? 0 : own.nextLong(2_000_000));
    }
  }

  private Future<?> schedule(long delay) {
    int id = ledger.issue();
    long due = System.nanoTime() + delay;
    Runnable task =
        () -> {
          if (runs.getAndIncrement(id) > 0 || System.nanoTime() - due < 0) {
            faults.add("timer " + id + " ran early or twice");
          }
        };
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
