package dev.millrace.bench.workload;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;

/** Holds every worker of a pool inside a task, so that further tasks must queue. */
final class Gate {
  private final CountDownLatch opened = new CountDownLatch(1);

  private Gate() {}

  static Gate hold(RunningPool pool) throws InterruptedException {
    Gate gate = new Gate();
    Semaphore held = new Semaphore(0);
    for (int i = 0; i < pool.workers(); i++) {
      pool.awaitIdleBut(i);
      pool.executor()
          .execute(
              () -> {
                held.release();
                gate.await();
              });
      held.acquire();
    }
    pool.awaitWorkersAsleep();
    return gate;
  }

  void open() {
    opened.countDown();
  }

  private void await() {
    try {
      opened.await();
    } catch (InterruptedException shutdownNow) {
      Thread.currentThread().interrupt();
    }
  }
}
