package dev.millrace.stress.model;

import static dev.millrace.stress.model.CheckedParking.BRIEF_NANOS;
import static dev.millrace.stress.model.Race.explore;
import static dev.millrace.stress.model.Race.require;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.millrace.MillraceQueue;
import dev.millrace.TestQueues;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** No wake-up is lost. Every scenario supplies what its waiters need, so a hang is a lost one. */
@Tag("model")
class WakingModelTest {
  @ParameterizedTest(name = "spinning: {0}")
  @ValueSource(booleans = {false, true})
  void twoItemsReachTwoConsumers(boolean spins) {
    explore(
        race -> {
          MillraceQueue<String> queue = queue(race, 2, spins);
          race.run(queue::take, queue::take, () -> queue.addAll(List.of("a", "b")))
              .then(() -> requireSize(queue, 0));
        });
  }

  @Test
  void twoProducersReachOneConsumer() {
    explore(
        race -> {
          MillraceQueue<String> queue = queue(race, 2, false);
          race.run(() -> takeTwo(queue), () -> queue.add("a"), () -> queue.add("b"))
              .then(() -> requireSize(queue, 0));
        });
  }

  @ParameterizedTest(name = "spinning: {0}")
  @ValueSource(booleans = {false, true})
  void aConsumerThatTimesOutPassesItsWakeUpOn(boolean spins) {
    explore(
        race -> {
          MillraceQueue<String> queue = queue(race, 1, spins);
          Race.Body impatient =
              () -> {
                if (queue.poll(BRIEF_NANOS, NANOSECONDS) != null) {
                  queue.add("replacement");
                }
              };
          race.run(queue::take, impatient, () -> queue.add("item"))
              .then(() -> requireSize(queue, 0));
        });
  }

  @Test
  void anInterruptedConsumerPassesItsWakeUpOn() {
    explore(
        race -> {
          MillraceQueue<String> queue = queue(race, 1, false);
          runWithInterrupt(race, queue::take, () -> queue.add("item"))
              .then(() -> requireSize(queue, 0));
        });
  }

  @ParameterizedTest(name = "spinning: {0}")
  @ValueSource(booleans = {false, true})
  void aConsumerThatStandsByLeavesNoItemBesideASleeper(boolean spins) {
    explore(
        race -> {
          MillraceQueue<String> queue = fastMoving(race, spins);
          Race.Body take = () -> takeWhatStays(queue);
          Race.Body supply =
              () -> {
                addAfterFastTraffic(queue);
                while (!queue.isEmpty()) {}
                queue.add("stays");
              };
          race.run(take, take, supply).then(() -> requireSize(queue, 0));
        });
  }

  @Test
  void aSecondConsumerThatIsWokenForABacklogStrandsNothing() {
    explore(
        race -> {
          MillraceQueue<String> queue = queue(race, 4, false);
          queue.add("gone");
          queue.remove();
          Race.Body takeTwo = () -> takeTwo(queue);
          race.run(takeTwo, takeTwo, () -> queue.addAll(List.of("a", "b", "c", "d")))
              .then(() -> requireSize(queue, 0));
        });
  }

  @Test
  void aConsumerThatIsInterruptedWhileItStandsByPassesItsWakeUpOn() {
    explore(
        race -> {
          MillraceQueue<String> queue = fastMoving(race, false);
          runWithInterrupt(race, () -> takeWhatStays(queue), () -> addAfterFastTraffic(queue))
              .then(() -> requireSize(queue, 0));
        });
  }

  @Test
  void producersAndAConsumerTakeTurnsAtOnePlace() {
    explore(
        race -> {
          MillraceQueue<String> queue = queue(race, 1, false);
          race.run(() -> queue.put("a"), () -> queue.put("b"), () -> takeTwo(queue))
              .then(() -> requireSize(queue, 0));
        });
  }

  @Test
  void roomFromADrainReachesBothProducers() {
    explore(
        race -> {
          MillraceQueue<String> queue = full(race, 2);
          Race.Body put = () -> queue.put("new");
          race.run(put, put, () -> queue.drainTo(new ArrayList<>(), 2))
              .then(() -> requireSize(queue, 2));
        });
  }

  @Test
  void roomFromARemovalAndAResizeReachesBothProducers() {
    explore(
        race -> {
          MillraceQueue<String> queue = full(race, 1);
          Race.Body put = () -> queue.put("new");
          Race.Body makeRoom =
              () -> {
                queue.remove("old");
                queue.setCapacity(2);
              };
          race.run(put, put, makeRoom).then(() -> requireSize(queue, 2));
        });
  }

  @Test
  void aProducerThatTimesOutPassesItsWakeUpOn() {
    explore(
        race -> {
          MillraceQueue<String> queue = full(race, 1);
          Race.Body impatient =
              () -> {
                if (queue.offer("impatient", BRIEF_NANOS, NANOSECONDS)) {
                  queue.remove();
                }
              };
          race.run(impatient, () -> queue.put("patient"), queue::remove)
              .then(() -> requireSize(queue, 1));
        });
  }

  @Test
  void anInterruptedProducerPassesItsWakeUpOn() {
    explore(
        race -> {
          MillraceQueue<String> queue = full(race, 1);
          runWithInterrupt(race, () -> queue.put("new"), queue::remove)
              .then(() -> requireSize(queue, 1));
        });
  }

  /** Two threads wait for one thing. If the interrupted one gets it, it supplies another. */
  private static Race runWithInterrupt(Race race, Race.Body wait, Race.Body supply) {
    CheckedParking parking = new CheckedParking(race, false);
    AtomicReference<Thread> victim = new AtomicReference<>();
    Race.Body impatient =
        () -> {
          victim.set(Thread.currentThread());
          try {
            wait.run();
          } catch (InterruptedException expected) {
            return;
          }
          supply.run();
        };
    Race.Body waker =
        () -> {
          while (victim.get() == null) {}
          supply.run();
          parking.interrupt(victim.get());
        };
    return race.run(impatient, wait, waker);
  }

  private static void takeTwo(MillraceQueue<String> queue) throws InterruptedException {
    require(!queue.take().equals(queue.take()), "each item came once");
  }

  private static void requireSize(MillraceQueue<String> queue, int size) {
    require(queue.size() == size, "the size is " + size);
  }

  private static MillraceQueue<String> queue(Race race, int capacity, boolean spins) {
    return TestQueues.tiny(capacity, 2, new CheckedParking(race, spins));
  }

  /** Whoever is woken for this item stands by first. */
  private static void addAfterFastTraffic(MillraceQueue<String> queue) {
    addAndPoll(queue, 5);
    queue.add("stays");
  }

  private static void takeWhatStays(MillraceQueue<String> queue) throws InterruptedException {
    while (!queue.take().equals("stays")) {}
  }

  private static void addAndPoll(MillraceQueue<String> queue, int items) {
    for (int i = 0; i < items; i++) {
      queue.add("passes");
      queue.poll();
    }
  }

  /**
   * Returns a queue through which so many items have passed that every thread estimates a fast
   * drain rate.
   */
  private static MillraceQueue<String> fastMoving(Race race, boolean spins) {
    MillraceQueue<String> queue = TestQueues.tiny(2, 64, new CheckedParking(race, spins));
    addAndPoll(queue, 100);
    return queue;
  }

  private static MillraceQueue<String> full(Race race, int capacity) {
    MillraceQueue<String> queue = queue(race, capacity, false);
    while (queue.offer("old")) {}
    return queue;
  }
}
