package dev.millrace;

import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.millrace.support.Await;

/**
 * Runs in a JVM of its own, where it sets a timer with more and more room on the stack. So the call
 * overflows at each of its depths in turn.
 */
@SuppressWarnings("FutureReturnValueIgnored")
final class ShortOfStack {
  private static final Runnable NOTHING = Thread::onSpinWait;
  private static final MillraceScheduler SCHEDULER = new MillraceScheduler(1);
  private static boolean scheduled;

  private ShortOfStack() {}

  public static void main(String[] args) throws Exception {
    Thread worker = SCHEDULER.submit(Thread::currentThread).get();
    SCHEDULER.schedule(NOTHING, 1, HOURS);
    Await.parked(worker);

    scheduleOnTheWayBack();

    if (SCHEDULER.getQueue().size() == SCHEDULER.getQueue().toArray().length) {
      SCHEDULER.submit(() -> System.out.println("later task ran")).get();
    }
    SCHEDULER.shutdownNow();
    System.out.println(
        "terminated: " + SCHEDULER.awaitTermination(Await.PATIENCE_SECONDS, SECONDS));
  }

  @SuppressWarnings("InfiniteRecursion") // It ends when the stack does.
  private static void scheduleOnTheWayBack() {
    try {
      scheduleOnTheWayBack();
    } catch (StackOverflowError atTheEnd) {
      // The way back starts here.
    }
    try {
      if (!scheduled) {
        SCHEDULER.schedule(NOTHING, 2, HOURS);
        scheduled = true;
      }
    } catch (StackOverflowError notYet) {
      // The caller has one frame more to spare.
    }
  }
}
