package dev.millrace.stress.model;

import static dev.millrace.stress.model.Race.explore;
import static dev.millrace.stress.model.Race.require;

import dev.millrace.concurrent.Parking;
import dev.millrace.queue.KeyedQueue;
import dev.millrace.queue.WaitingQueue;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The race of {@code within}: a removal without a search, against all that moves its item. */
@Tag("model")
@Tag("slow")
class DeadlineModelTest {
  private static WaitingQueue<String> queue(String kind) {
    Parking parking = CheckedParking.unused();
    return switch (kind) {
      case "fifo" -> new WaitingQueue<>(9, 2, parking);
      case "priority" -> WaitingQueue.byPriority(9, item -> 0, parking);
      default -> new KeyedQueue<>(9, 1, 9, item -> null, parking);
    };
  }

  @ParameterizedTest
  @ValueSource(strings = {"fifo", "priority", "keyed"})
  void anOverdueTaskIsRemovedOrTakenAndNotBoth(String kind) {
    explore(
        race -> {
          WaitingQueue<String> queue = queue(kind);
          AtomicReference<BooleanSupplier> remover = new AtomicReference<>();
          AtomicInteger fates = new AtomicInteger();
          queue.offer("overdue", remover::set);
          race.run(
                  () -> fates.addAndGet(queue.remove(remover.get()) ? 1 : 0),
                  () -> fates.addAndGet(queue.pollIfCheap() != null ? 1 : 0))
              .then(() -> require(fates.get() == 1 && queue.isEmpty(), "it has one fate"));
        });
  }

  @ParameterizedTest
  @ValueSource(strings = {"fifo", "priority", "keyed"})
  void theRightTaskIsRemovedThoughOthersWereQueuedWithIt(String kind) {
    explore(
        race -> {
          WaitingQueue<String> queue = queue(kind);
          AtomicReference<BooleanSupplier> remover = new AtomicReference<>();
          Race.Body others =
              () -> {
                queue.offer("first");
                queue.offer("second");
              };
          Race.Body own =
              () -> {
                queue.offer("overdue", remover::set);
                require(queue.remove(remover.get()), "it is found");
              };
          race.run(own, others)
              .then(() -> require(queue.takeAll().equals(List.of("first", "second")), "they stay"));
        });
  }

  /** The checker takes an offer for one step, so this plays the schedule inside it by hand. */
  @Test
  void aTaskThatIsOvertakenOnItsWayToTheTailIsStillFound() {
    WaitingQueue<String> queue = queue("fifo");
    AtomicReference<BooleanSupplier> remover = new AtomicReference<>();
    queue.offer(
        "overdue",
        found -> {
          remover.set(found);
          List.of("first", "second", "third").forEach(queue::offer);
        });

    require(queue.remove(remover.get()), "it is found");
    require(queue.takeAll().equals(List.of("first", "second", "third")), "the others stay");
  }
}
