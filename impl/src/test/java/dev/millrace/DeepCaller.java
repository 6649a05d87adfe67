package dev.millrace;

import static java.util.concurrent.TimeUnit.SECONDS;

import dev.millrace.policy.Prioritized;
import dev.millrace.policy.Queueing;
import dev.millrace.support.Await;
import java.util.Arrays;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;

/** Runs in a JVM of its own, where it submits new priorities with little room on the stack. */
final class DeepCaller {
  private static final int LEVELS = 300;

  private static int framesToLeave;
  private static int overflows;

  private DeepCaller() {}

  public static void main(String[] args) throws Exception {
    MillraceExecutor pool =
        MillraceExecutor.builder("deep")
            .threads(1)
            .queueCapacity(100_000)
            .queueing(Queueing.PRIORITY)
            .daemon(true)
            .build();
    Semaphore held = new Semaphore(0);
    Future<?> first = pool.submit(() -> held.acquireUninterruptibly());
    Runnable[] tasks = new Runnable[2 * LEVELS];
    Arrays.setAll(tasks, priority -> Prioritized.runnable(priority, () -> {}));
    for (int priority = 0; priority < LEVELS; priority++) {
      pool.execute(tasks[priority]);
    }

    // With less room still, the JDK's lock would overflow, and stay locked.
    for (int room = LEVELS - 1; overflows < 4; room--) {
      Runnable task = tasks[2 * LEVELS - 1 - room];
      callWithRoom(room, () -> pool.execute(task));
    }

    Arrays.stream(tasks).forEach(pool::execute);
    held.release();
    first.get();
    System.out.println("later task ran");
    pool.shutdown();
    System.out.println("terminated: " + pool.awaitTermination(Await.PATIENCE_SECONDS, SECONDS));
  }

  private static void callWithRoom(int frames, Runnable call) {
    framesToLeave = frames;
    onTheWayBack(call);
  }

  @SuppressWarnings("InfiniteRecursion") // It ends when the stack does.
  private static void onTheWayBack(Runnable call) {
    try {
      onTheWayBack(call);
    } catch (StackOverflowError atTheEnd) {
      // The way back starts here.
    }
    try {
      if (framesToLeave-- == 0) {
        call.run();
      }
    } catch (StackOverflowError tooDeep) {
      overflows++;
    }
  }
}
