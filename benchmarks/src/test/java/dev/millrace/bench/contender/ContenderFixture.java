package dev.millrace.bench.contender;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** A started contender whose workers a test can hold at a gate. */
final class ContenderFixture {
  static final int WORKERS = 3;
  static final int PATIENCE_SECONDS = 10;

  final RecordingSpec spec;
  final ExecutorService pool;
  final Set<Thread> held = ConcurrentHashMap.newKeySet();
  final AtomicInteger interrupted = new AtomicInteger();
  final AtomicInteger ran = new AtomicInteger();

  private final CountDownLatch gate = new CountDownLatch(1);

  ContenderFixture(String id, int bound) {
    spec = new RecordingSpec(WORKERS, bound);
    pool = Contenders.named(id).start(spec);
  }

  /** Returns the ids of the matching general contenders that this JDK can run. */
  static Stream<String> ids(Predicate<Set<Ability>> lacks) {
    return Contenders.all().stream()
        .filter(each -> each.minimumJava() <= Runtime.version().feature())
        .filter(each -> each.family().equals(Family.GENERAL) && lacks.test(each.lacks()))
        .map(Contender::id);
  }

  static void await(CountDownLatch latch) throws InterruptedException {
    assertThat(latch.await(PATIENCE_SECONDS, TimeUnit.SECONDS)).isTrue();
  }

  static Thread inBackground(Runnable action) {
    Thread thread = new Thread(action);
    thread.setDaemon(true);
    thread.start();
    return thread;
  }

  /** Returns whether the thread came to wait before it ended. No latch can tell that. */
  static boolean blocks(Thread thread) {
    while (thread.isAlive()) {
      Thread.State state = thread.getState();
      if (state == Thread.State.WAITING || state == Thread.State.TIMED_WAITING) {
        return true;
      }
      Thread.onSpinWait();
    }
    return false;
  }

  /** Submits from other threads, since a contender may run the task on its caller. */
  void holdWorkers() throws InterruptedException {
    for (int i = 0; i < WORKERS; i++) {
      // On JDK 17, a ForkJoinPool's worker that is going idle can miss a task, which then waits.
      while (pool instanceof ForkJoinPool stealing && stealing.getActiveThreadCount() > i) {
        Thread.onSpinWait();
      }
      CountDownLatch arrived = new CountDownLatch(1);
      inBackground(
          () ->
              pool.execute(
                  () -> {
                    held.add(Thread.currentThread());
                    arrived.countDown();
                    waitAtGate();
                  }));
      await(arrived);
    }
  }

  void waitAtGate() {
    try {
      gate.await();
    } catch (InterruptedException e) {
      interrupted.incrementAndGet();
    }
  }

  void release() {
    gate.countDown();
  }

  void enqueue(int tasks) {
    for (int i = 0; i < tasks; i++) {
      pool.execute(ran::incrementAndGet);
    }
  }

  void awaitTermination() throws InterruptedException {
    assertThat(pool.awaitTermination(PATIENCE_SECONDS, TimeUnit.SECONDS)).isTrue();
    assertThat(pool.isShutdown()).isTrue();
    assertThat(pool.isTerminated()).isTrue();
  }

  void end() throws InterruptedException {
    release();
    pool.shutdown();
    awaitTermination();
  }
}
