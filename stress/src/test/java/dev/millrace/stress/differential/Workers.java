package dev.millrace.stress.differential;

import dev.millrace.queue.Sleeper;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** Makes a pool's threads, and knows when none of them will move without the test's help. */
final class Workers implements ThreadFactory {
  private static final Duration PATIENCE = Duration.ofSeconds(20);

  private final List<Thread> threads = new CopyOnWriteArrayList<>();
  private final AtomicInteger uncaught = new AtomicInteger();

  @Override
  public Thread newThread(Runnable worker) {
    Thread thread = new Thread(worker, "differential-" + threads.size());
    thread.setDaemon(true);
    thread.setUncaughtExceptionHandler((dead, failure) -> uncaught.incrementAndGet());
    threads.add(thread);
    return thread;
  }

  int uncaught() {
    return uncaught.get();
  }

  long alive() {
    return threads.stream().filter(Thread::isAlive).count();
  }

  /**
   * Waits until each thread is dead, at a closed gate, or asleep beside an empty queue. A look is
   * not atomic, so two must agree: a thread that rouses another then dies or reaches a new gate.
   */
  void awaitRest(BlockingQueue<?> queue) {
    await(
        "the workers to rest",
        () -> {
          List<Object> first = restingPlaces(queue);
          return first != null && first.equals(restingPlaces(queue));
        });
  }

  void awaitDeath() {
    await("the workers to end", this::areAllDead);
  }

  private boolean areAllDead() {
    int made = threads.size();
    return alive() == 0 && threads.size() == made;
  }

  /** Returns null if some thread is on the move. */
  private List<Object> restingPlaces(BlockingQueue<?> queue) {
    // Read first: a thread that has been woken for a task looks asleep until it has taken it.
    boolean nothingQueued = queue.isEmpty();
    List<Object> places = new ArrayList<>();
    for (Thread thread : threads) {
      if (!thread.isAlive()) {
        places.add("dead");
        continue;
      }
      Object blocker = blockerOf(thread);
      if (blocker instanceof Gate gate && !gate.isOpen()) {
        places.add(gate);
      } else if (nothingQueued && isWaitForTask(blocker)) {
        places.add("idle");
      } else {
        return null;
      }
    }
    return places;
  }

  private static Object blockerOf(Thread thread) {
    // Read first: only a thread that is awake clears its interrupt, so a park seen later is new.
    if (thread.isInterrupted()) {
      return null;
    }
    Object blocker = LockSupport.getBlocker(thread);
    Thread.State state = thread.getState();
    boolean parked = state == Thread.State.WAITING || state == Thread.State.TIMED_WAITING;
    return parked && blocker == LockSupport.getBlocker(thread) ? blocker : null;
  }

  /** Tells a wait in a queue from a wait for a lock, which is about to end. */
  private static boolean isWaitForTask(Object blocker) {
    return blocker instanceof Condition
        || (blocker != null
            && blocker.getClass().getPackageName().equals(Sleeper.class.getPackageName()));
  }

  @SuppressWarnings("ThreadPriorityCheck") // The threads that it waits for need the core.
  private void await(String what, BooleanSupplier condition) {
    long deadline = System.nanoTime() + PATIENCE.toNanos();
    while (!condition.getAsBoolean()) {
      if (System.nanoTime() - deadline > 0) {
        List<String> stacks =
            threads.stream()
                .filter(Thread::isAlive)
                .map(thread -> "\n" + thread + Arrays.toString(thread.getStackTrace()))
                .toList();
        throw new AssertionError("Waited in vain for " + what + ": " + stacks);
      }
      Thread.yield();
    }
  }
}
