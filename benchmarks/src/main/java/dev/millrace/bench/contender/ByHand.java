package dev.millrace.bench.contender;

import java.time.Duration;
import java.util.Arrays;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import org.jspecify.annotations.Nullable;

/**
 * What a careful user writes in place of Millrace's options: one wrapper that carries the context,
 * checks the deadline, and counts the times in buckets that each thread owns.
 */
final class ByHand extends GuardedExecutor {
  private final long deadlineNanos;

  /** Each thread's counts, where a reader of statistics would find them. */
  private final Queue<Counts> everyThread = new ConcurrentLinkedQueue<>();

  private final ThreadLocal<Counts> own = ThreadLocal.withInitial(this::register);

  /** One thread's waits and run times, by their powers of two. Only that thread writes them. */
  private static final class Counts {
    final long[] waits = new long[Long.SIZE + 1];
    final long[] runs = new long[Long.SIZE + 1];
  }

  ByHand(ExecutorService pool, Duration deadline) {
    super(pool);
    deadlineNanos = deadline.toNanos();
  }

  @Override
  public void execute(Runnable task) {
    String tenant = EquippedPools.TENANT.get();
    long submitted = System.nanoTime();
    pool().execute(() -> run(task, tenant, submitted));
  }

  /** Returns how many tasks have run. It is exact once the pool has terminated. */
  long timed() {
    return everyThread.stream().flatMapToLong(counts -> Arrays.stream(counts.runs)).sum();
  }

  private void run(Runnable task, @Nullable String tenant, long submitted) {
    long start = System.nanoTime();
    Counts counts = own.get();
    counts.waits[Long.numberOfLeadingZeros(start - submitted)]++;
    if (start - submitted > deadlineNanos) {
      return;
    }
    // The worker has no context of its own to restore.
    EquippedPools.TENANT.set(tenant);
    try {
      task.run();
    } finally {
      EquippedPools.TENANT.set(null);
      counts.runs[Long.numberOfLeadingZeros(System.nanoTime() - start)]++;
    }
  }

  private Counts register() {
    Counts counts = new Counts();
    everyThread.add(counts);
    return counts;
  }
}
