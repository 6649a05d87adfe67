package dev.millrace.stress.soak;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.MillraceQueue;
import dev.millrace.policy.PoolLimits;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** Resizes the pool and its queue, interrupts threads and removes tasks. One thread uses it. */
final class RandomOperations {
  private static final long PAUSE_NANOS = 100_000;

  private final RoundPlan plan;
  private final SoakedPool pool;
  private final TrackedThreads threads;
  private final SplittableRandom random;

  RandomOperations(
      RoundPlan plan, SoakedPool pool, TrackedThreads threads, SplittableRandom random) {
    this.plan = plan;
    this.pool = pool;
    this.threads = threads;
    this.random = random;
  }

  void performWhile(BooleanSupplier wanted) {
    while (wanted.getAsBoolean()) {
      try {
        performOne();
      } catch (PlantedFailure noThread) {
        // Raising the core size and prestarting both call the factory.
      }
      LockSupport.parkNanos(PAUSE_NANOS);
    }
  }

  private void performOne() {
    switch (random.nextInt(9)) {
      case 0 -> pool.setCorePoolSize(random.nextInt(pool.getMaximumPoolSize() + 1));
      case 1 ->
          pool.setMaximumPoolSize(
              random.nextInt(Math.max(1, pool.getCorePoolSize()), RoundPlan.MOST_THREADS + 1));
      case 2 -> pool.allowCoreThreadTimeOut(random.nextBoolean());
      case 3 -> pool.prestartCoreThread();
      case 4 -> resizeQueue();
      case 5 -> removeHead();
      case 6 -> drainSome();
      case 7 -> resizeAll();
      default -> interruptOne();
    }
  }

  private void resizeQueue() {
    if (pool.getQueue() instanceof MillraceQueue<?> queue) {
      queue.setCapacity(drawCapacity());
    }
  }

  private void resizeAll() {
    int max = random.nextInt(1, RoundPlan.MOST_THREADS + 1);
    PoolLimits limits = pool.limits().withThreads(random.nextInt(max + 1), max);
    if (plan.hasTimeBounds()) {
      limits = plan.withTimeBounds(limits, random);
    }
    int weight = plan.options().weight();
    if (weight > 0) {
      assertThat(pool.stats().queuedWeight().getAsLong())
          .as("the weight")
          .isBetween(0L, (long) weight);
      limits = limits.withQueueWeight(random.nextInt(1, weight + 1));
    }
    boolean fixed = limits.queueCapacity() == 0 || pool.getQueue() instanceof LinkedBlockingQueue;
    pool.resize(fixed ? limits : limits.withQueueCapacity(drawCapacity()));
  }

  private int drawCapacity() {
    return random.nextInt(4) == 0 ? random.nextInt(1, 64) : plan.capacity();
  }

  private void removeHead() {
    Runnable head = pool.getQueue().peek();
    if (head != null && pool.remove(head)) {
      pool.takeBack(head, Ledger.Fate.REMOVED);
    }
  }

  private void drainSome() {
    List<Runnable> drained = new ArrayList<>();
    pool.getQueue().drainTo(drained, 3);
    drained.forEach(task -> pool.takeBack(task, Ledger.Fate.REMOVED));
  }

  private void interruptOne() {
    List<Thread> victims = threads.alive();
    victims.get(random.nextInt(victims.size())).interrupt();
    Thread.interrupted(); // It may have picked itself, and would then never pause again.
  }
}
