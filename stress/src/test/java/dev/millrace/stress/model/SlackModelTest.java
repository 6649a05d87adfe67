package dev.millrace.stress.model;

import static dev.millrace.stress.model.Race.explore;
import static dev.millrace.stress.model.Race.require;
import static java.util.concurrent.TimeUnit.HOURS;

import dev.millrace.queue.WaitingQueue;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** No nap strands an item. A long slack never runs out here, so to wait for it is to hang. */
@Tag("model")
@Tag("slow")
class SlackModelTest {
  private static final long SHORT = CheckedParking.BRIEF_NANOS * 2 / 5;
  private static final long LONG = HOURS.toNanos(1);

  @Test
  void twoItemsReachTwoNappersThatEachKeepTheirs() {
    explore(
        race -> {
          WaitingQueue<String> queue = busy(race, SHORT, 100);
          race.run(queue::take, queue::take, () -> offerTwo(queue))
              .then(() -> require(queue.isEmpty(), "both were taken"));
        });
  }

  @Test
  void aCallerWhoWaitsReachesAConsumerThatIsAboutToNap() {
    explore(
        race -> {
          WaitingQueue<String> queue = busy(race, LONG, 100);
          Race.Body call =
              () -> {
                queue.offer("awaited");
                queue.hurry();
              };
          race.run(queue::take, call).then(() -> require(queue.isEmpty(), "it was taken"));
        });
  }

  @Test
  void aQueueThatIsHalfFullReachesAConsumerThatIsAboutToNap() {
    explore(
        race -> {
          WaitingQueue<String> queue = busy(race, LONG, 4);
          race.run(queue::take, () -> offerTwo(queue))
              .then(() -> require(queue.size() == 1, "one was taken"));
        });
  }

  private static void offerTwo(WaitingQueue<String> queue) {
    queue.offer("a");
    queue.offer("b");
  }

  /** Returns a queue through which so many items have passed that consumers nap. */
  private static WaitingQueue<String> busy(Race race, long slack, int capacity) {
    WaitingQueue<String> queue =
        new WaitingQueue<String>(capacity, 64, new CheckedParking(race, false)).withSlack(slack);
    for (int i = 0; i < 12; i++) {
      queue.offer("passes");
      queue.poll();
    }
    return queue;
  }
}
