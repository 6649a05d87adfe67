package dev.millrace.bench.workload;

import dev.millrace.toolkit.Work;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.Executor;
import org.HdrHistogram.Histogram;

/**
 * An open loop: tasks on a Poisson schedule that is fixed in advance. A wait counts from the
 * planned time, so a stall is charged to every task that it delays.
 */
final class Arrivals {
  /** In {@code paced.shared}, far above a call of {@code execute}, and far below a time slice. */
  private static final long LOST_CORE_NANOS = 100_000;

  private final CompletionCounter completions = new CompletionCounter();

  // Kept apart from the tasks, so that the sender reads no cache line that workers write.
  private final long[] offsets;
  private final List<Task> tasks = new ArrayList<>();
  private long origin;
  private long nanosSpun;

  Arrivals(int perSecond, int count, long taskNanos, long seed) {
    Runnable body = completions.task(taskNanos);
    SplittableRandom random = new SplittableRandom(seed);
    offsets = new long[count];
    double time = 0;
    for (int i = 0; i < count; i++) {
      time += random.nextExponential() * 1e9 / perSecond;
      offsets[i] = (long) time;
      tasks.add(new Task(body));
    }
    completions.expect(count);
  }

  /**
   * Submits each task at its time, and spins between them. Returns what the sender used inside the
   * pool. Reading the thread's CPU time at each call would delay the tasks, so the result is the
   * lesser of two upper bounds: the elapsed time inside the pool, and the thread's CPU time minus
   * its spinning.
   */
  Usage send(Executor pool) {
    Usage atStart = UsageMeter.thisThread();
    long nanosInPool = 0;
    origin = System.nanoTime();
    long now = origin;
    for (int i = 0; i < offsets.length; i++) {
      now = spinUntil(origin + offsets[i], now);
      pool.execute(tasks.get(i));
      long sent = System.nanoTime();
      nanosInPool += sent - now;
      now = sent;
    }
    return usedInPool(atStart, nanosInPool);
  }

  /**
   * Does the same where the sender must share its core. The rest of the schedule is put off by each
   * time that it has lost the core, or those times would be most of every pool's waits. A stall
   * inside {@code execute} looks the same, and so is charged to that one task at most.
   */
  Usage sendWhileOnCore(Executor pool) {
    Usage atStart = UsageMeter.thisThread();
    long nanosInPool = 0;
    long putOff = 0;
    origin = System.nanoTime();
    long now = origin;
    for (int i = 0; i < offsets.length; i++) {
      while (now - (origin + offsets[i] + putOff) < 0) {
        Thread.onSpinWait();
        long step = System.nanoTime() - now;
        nanosSpun += Math.min(step, Work.LONGEST_STEP_NANOS);
        putOff += timeOffCore(step);
        now += step;
      }
      offsets[i] += putOff;
      pool.execute(tasks.get(i));
      long step = System.nanoTime() - now;
      nanosInPool += step;
      putOff += timeOffCore(step);
      now += step;
    }
    return usedInPool(atStart, nanosInPool);
  }

  /** Waits until every task has run. */
  void awaitCompletion() {
    completions.awaitCompletion();
  }

  /** Adds each task's wait to the histogram. Call it after {@link #awaitCompletion}. */
  void recordWaits(Histogram waits) {
    for (int i = 0; i < offsets.length; i++) {
      waits.recordValue(tasks.get(i).startedAt - (origin + offsets[i]));
    }
  }

  int count() {
    return offsets.length;
  }

  private Usage usedInPool(Usage atStart, long nanosInPool) {
    Usage used = UsageMeter.thisThread().minus(atStart);
    return new Usage(Math.max(0, Math.min(nanosInPool, used.cpuNanos() - nanosSpun)), used.bytes());
  }

  private static long timeOffCore(long step) {
    return step > LOST_CORE_NANOS ? step : 0;
  }

  private long spinUntil(long due, long lastReading) {
    long now = lastReading;
    while (now - due < 0) {
      Thread.onSpinWait();
      long step = System.nanoTime() - now;
      nanosSpun += Math.min(step, Work.LONGEST_STEP_NANOS);
      now += step;
    }
    return now;
  }

  private static final class Task implements Runnable {
    private final Runnable body;

    // Published by the completion counter.
    private long startedAt;

    Task(Runnable body) {
      this.body = body;
    }

    @Override
    public void run() {
      startedAt = System.nanoTime();
      body.run();
    }
  }
}
