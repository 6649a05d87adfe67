package dev.millrace;

import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.millrace.support.Await;
import java.util.concurrent.ThreadPoolExecutor;

/**
 * Runs in a JVM of its own, where a task fills the heap and kills its worker. With the argument
 * {@code contended}, another thread holds the pool's lock as that worker leaves. Waits are on plain
 * fields, since anything else would allocate.
 */
final class FullHeap {
  private static volatile boolean lockHeld;
  private static volatile boolean releaseLock;
  private static volatile boolean go;
  private static volatile boolean full;
  private static volatile Object hog;

  private FullHeap() {}

  public static void main(String[] args) throws Exception {
    ThreadPoolExecutor pool =
        new MillraceExecutor(2, 2, 1, HOURS, new MillraceQueue<>(10), SlowToInterrupt::new);
    pool.getQueue().peek(); // The JVM cannot link the queue's code once the heap is full.
    // Otherwise the JVM's report of the dying worker could be the first output. On a full heap that
    // fails to initialize the JDK's encoder, and then nothing can ever be printed.
    System.out.println("filling the heap");
    pool.execute(FullHeap::fillHeap);
    Thread worker = SlowToInterrupt.latest;
    Thread setter = new Thread(() -> pool.setKeepAliveTime(1_000, SECONDS));
    if (args[0].equals("contended")) {
      pool.prestartCoreThread();
      Await.parked(SlowToInterrupt.latest);
      setter.start();
      Await.until("the setter holds the lock", () -> lockHeld);
    }
    awaitStopOnFullHeap(Thread.currentThread(), false); // Links it while there is memory to do so.
    go = true;
    awaitStopOnFullHeap(worker, true);
    releaseLock = true;
    worker.join(1_000 * Await.PATIENCE_SECONDS);
    hog = null;

    pool.execute(() -> System.out.println("later task ran"));
    pool.shutdown();
    System.out.println("terminated: " + pool.awaitTermination(Await.PATIENCE_SECONDS, SECONDS));
  }

  /** Returns once the worker has died, or is waiting for the lock. */
  private static void awaitStopOnFullHeap(Thread worker, boolean really) throws Exception {
    do {
      worker.join(1);
    } while ((worker.getState() == Thread.State.RUNNABLE || !full) && really);
  }

  private static void fillHeap() {
    while (!go) {
      Thread.onSpinWait();
    }
    // Large pieces first: near the end, each allocation can cost a full collection.
    for (int length = 1 << 16; ; length /= 4) {
      try {
        while (true) {
          Object[] piece = new Object[length];
          piece[0] = hog;
          hog = piece;
        }
      } catch (OutOfMemoryError e) {
        if (length == 1) {
          full = true;
          throw e;
        }
      }
    }
  }

  /** Keeps whoever nudges it, and so the pool's lock, until told otherwise. */
  private static final class SlowToInterrupt extends Thread {
    static volatile Thread latest;

    @SuppressWarnings("StaticAssignmentInConstructor")
    SlowToInterrupt(Runnable worker) {
      super(worker);
      latest = this;
    }

    @Override
    public void interrupt() {
      lockHeld = true;
      while (!releaseLock) {
        Thread.onSpinWait();
      }
      super.interrupt();
    }
  }
}
