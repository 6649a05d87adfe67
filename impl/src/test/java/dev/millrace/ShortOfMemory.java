package dev.millrace;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.millrace.policy.Prioritized;
import dev.millrace.support.Await;
import java.time.Duration;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.stream.Stream;

/**
 * Runs in a JVM of its own, and fills the heap at a chosen moment. It prints what the pool did
 * afterwards.
 */
final class ShortOfMemory {
  private static Object[] hog = new Object[4_000];

  private ShortOfMemory() {}

  public static void main(String[] args) throws Exception {
    ExecutorService pool =
        switch (args[0]) {
          case "priority" -> offerANewPriority();
          case "first wait" -> waitForTheFirstTime();
          default -> expireAnIdleWorker();
        };
    pool.execute(() -> System.out.println("later task ran"));
    pool.shutdown();
    System.out.println("terminated: " + pool.awaitTermination(Await.PATIENCE_SECONDS, SECONDS));
  }

  /**
   * Frees 16 bytes after each failure, so that the offer fails at each of its allocations in turn.
   */
  private static ExecutorService offerANewPriority() {
    ThreadPoolExecutor pool = MillraceExecutors.priority("p", 1, 100);
    Semaphore release = new Semaphore(0);
    pool.execute(release::acquireUninterruptibly);
    Await.until("the worker waits", release::hasQueuedThreads);
    pool.execute(Prioritized.runnable(9, () -> {}));
    pool.execute(Prioritized.runnable(5, () -> {}));
    Runnable lowest = Prioritized.runnable(0, () -> {});
    Object[] crumbs = Stream.generate(Object::new).limit(200).toArray();
    fillHeap();
    for (int i = 0; i < crumbs.length; i++) {
      try {
        pool.execute(lowest);
        break;
      } catch (OutOfMemoryError e) {
        crumbs[i] = null;
      }
    }
    hog = null;
    release.release();
    return pool;
  }

  /** The worker finds no task and no memory, and dies. Its slot must not stay marked as waiting. */
  private static ExecutorService waitForTheFirstTime() throws Exception {
    ThreadPoolExecutor pool = MillraceExecutors.fixed("f", 1, 9);
    Semaphore release = new Semaphore(0);
    Thread[] worker = new Thread[1];
    pool.execute(
        () -> {
          worker[0] = Thread.currentThread();
          release.acquireUninterruptibly();
        });
    Await.until("the worker waits", release::hasQueuedThreads);
    pool.execute(() -> {});
    pool.execute(() -> {});
    pool.getQueue().poll(); // The JVM cannot link the queue's code once the heap is full.
    worker[0].setUncaughtExceptionHandler((thread, failure) -> {});
    worker[0].join(1);
    release.release(0);
    fillHeap();
    release.release();
    worker[0].join(Await.PATIENCE_SECONDS * 100);
    hog = null;
    pool.setKeepAliveTime(1, MILLISECONDS); // This interrupts the workers that are waiting.
    return pool;
  }

  private static ExecutorService expireAnIdleWorker() throws Exception {
    Thread worker = null;
    MillraceScheduler scheduler =
        MillraceScheduler.builder("s")
            .threads(1)
            .queueCapacity(9)
            .coreTimeOut(true)
            .keepAlive(Duration.ofHours(1))
            .build();
    // The JVM caches only the first 128 boxed numbers.
    for (int sleeps = 0; sleeps < 200; sleeps++) {
      worker = scheduler.submit(Thread::currentThread).get();
      Await.parked(worker);
    }
    worker.setUncaughtExceptionHandler((thread, failure) -> {});
    worker.join(1);
    fillHeap();
    worker.interrupt();
    worker.join(Await.PATIENCE_SECONDS * 100);
    hog = null;
    scheduler.schedule(() -> {}, 10, MILLISECONDS).get(Await.PATIENCE_SECONDS, SECONDS);
    return scheduler;
  }

  private static void fillHeap() {
    int pieces = 0;
    for (int length = 1 << 20; length > 0; length /= 2) {
      try {
        while (true) {
          hog[pieces] = new byte[length - 1];
          pieces++;
        }
      } catch (OutOfMemoryError e) {
        // Try smaller pieces.
      }
    }
  }
}
