package dev.millrace.bench.workload.service;

import java.util.concurrent.ExecutorService;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/** Keeps tasks waiting in a pool, from a thread of its own, and measures how fast they end. */
final class Saturation {
  /** So many tasks are outstanding for each thread that the pool may have. */
  private static final int TASKS_PER_THREAD = 4;

  /** The feeder wakes once for so many tasks, and so takes little CPU from them. */
  private static final int BATCH = 32;

  private static final double SAMPLE_SECONDS = 0.025;

  private final ExecutorService pool;
  private final int outstanding;
  private final Semaphore room;
  private final TaskSizes sizes;
  private final Thread feeder = new Thread(this::feed, "feeder");
  private final AtomicInteger running = new AtomicInteger();
  private final LongAdder ended = new LongAdder();

  /** Written by the measuring thread. A task does the work of the time at which it starts. */
  private volatile Dependency dependency;

  /** Set by the measuring thread, so that the backlog drains at once. */
  private volatile boolean over;

  /** Written by the feeder, and read once it has been joined. */
  private long sent;

  private @Nullable RuntimeException failure;

  /**
   * What a stretch of time gave.
   *
   * @param perSecond the tasks that ended
   * @param threads the mean number of threads
   */
  record Reading(double perSecond, double threads) {}

  private Saturation(ExecutorService pool, SizingLoad load, WorkKind kind) {
    this.pool = pool;
    outstanding = TASKS_PER_THREAD * load.maxThreads() + BATCH;
    room = new Semaphore(outstanding);
    sizes = load.sizes();
    dependency = new Dependency(kind);
  }

  static Saturation start(ExecutorService pool, SizingLoad load, WorkKind kind) {
    Saturation saturation = new Saturation(pool, load, kind);
    saturation.feeder.setDaemon(true);
    saturation.feeder.start();
    return saturation;
  }

  void changeTo(WorkKind kind) {
    dependency = new Dependency(kind);
  }

  /** Watches the pool for so long. */
  Reading read(double seconds) {
    long start = System.nanoTime();
    long endedBefore = ended.sum();
    int samples = (int) Math.ceil(seconds / SAMPLE_SECONDS);
    double threads = 0;
    for (int i = 1; i <= samples; i++) {
      Time.sleepUntil(start + Time.nanos(seconds * i / samples));
      threads += threads();
    }
    return new Reading((ended.sum() - endedBefore) / Time.secondsSince(start), threads / samples);
  }

  /** Terminates the pool, checks that no task was lost, and returns how many were sent. */
  long finish() throws InterruptedException {
    over = true;
    room.release(outstanding);
    feeder.join();
    pool.shutdown();
    Time.awaitTermination(pool);
    if (failure != null || ended.sum() != sent) {
      throw new IllegalStateException("Of " + sent + " tasks, " + ended.sum() + " ended", failure);
    }
    return sent;
  }

  /** A limiter or a semaphore has no threads of its own, so the tasks that it lets run count. */
  private int threads() {
    return pool instanceof ThreadPoolExecutor threaded ? threaded.getPoolSize() : running.get();
  }

  private void feed() {
    try {
      do {
        room.acquireUninterruptibly(BATCH);
        for (int i = 0; i < BATCH; i++) {
          double size = sizes.next();
          sent++;
          pool.execute(() -> serve(size));
        }
      } while (!over);
    } catch (RuntimeException e) {
      failure = e;
    }
  }

  private void serve(double size) {
    if (!over) {
      running.incrementAndGet();
      dependency.call(size);
      running.decrementAndGet();
    }
    ended.increment();
    room.release();
  }
}
