package dev.millrace.stress.model;

import static dev.millrace.stress.model.Race.explore;
import static dev.millrace.stress.model.Race.require;

import dev.millrace.concurrent.Parking;
import dev.millrace.queue.WaitingQueue;
import dev.millrace.stress.Effort;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.jetbrains.lincheck.datastructures.IntGen;
import org.jetbrains.lincheck.datastructures.ModelCheckingOptions;
import org.jetbrains.lincheck.datastructures.Operation;
import org.jetbrains.lincheck.datastructures.Param;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The priority queue and the striped queue, under the checker's schedules. */
@Tag("model")
@Tag("slow")
class OrderModelTest {
  @Test
  void thePriorityQueueIsLinearizable() {
    new ModelCheckingOptions()
        .threads(3)
        .actorsBefore(2)
        .actorsPerThread(2)
        .actorsAfter(2)
        .iterations(Effort.of(3, 25))
        .invocationsPerIteration(Effort.schedules(75, 1_000))
        .sequentialSpecification(PrioritySpecification.class)
        .check(PriorityOperations.class);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void twoItemsReachTwoSleepers(boolean striped) {
    explore(
        race -> {
          Parking parking = new CheckedParking(race, false);
          WaitingQueue<Integer> queue =
              striped
                  ? WaitingQueue.striped(2, 2, 2, parking)
                  : WaitingQueue.byPriority(2, item -> item, parking);
          AtomicInteger sum = new AtomicInteger();
          Race.Body take = () -> sum.addAndGet(queue.take());
          race.run(
                  take,
                  take,
                  () -> {
                    queue.put(1);
                    queue.put(2);
                  })
              .then(() -> require(sum.get() == 3 && queue.isEmpty(), "each item was taken once"));
        });
  }

  @Test
  void stripesAreNotFullUnlessAllAreAtOnce() {
    explore(
        race -> {
          WaitingQueue<Integer> queue =
              WaitingQueue.striped(3, 3, 2, new CheckedParking(race, false));
          queue.offer(0);
          queue.offer(0);
          Race.Body traffic =
              () -> {
                queue.join();
                for (int i = 0; i < 2; i++) {
                  require(
                      queue.poll() != null && queue.offer(1), "an item moved to another stripe");
                }
                queue.leave();
              };
          race.run(traffic, () -> require(queue.offer(2), "there was always room"))
              .then(() -> require(queue.size() == 3, "no item was lost"));
        });
  }

  @Test
  void stripesKeepToABoundThatShrinks() {
    explore(
        race -> {
          WaitingQueue<Integer> queue = WaitingQueue.striped(2, 4, 2, CheckedParking.unused());
          queue.offer(1);
          queue.offer(2);
          race.run(
                  () -> {
                    queue.setCapacity(2);
                    require(!queue.offer(3), "it was full");
                  },
                  () -> queue.offer(4))
              .then(() -> require(queue.size() <= 3, "nothing came in after the shrink"));
        });
  }

  /** Two different items share each priority. */
  public static class PriorityOperations {
    private final WaitingQueue<Integer> queue =
        WaitingQueue.byPriority(3, item -> item / 2, CheckedParking.unused());

    @Operation
    public boolean offer(@Param(gen = IntGen.class, conf = "0:3") int item) {
      return queue.offer(item);
    }

    @Operation
    public Integer poll() {
      return queue.poll();
    }

    @Operation
    public Integer peek() {
      return queue.peek();
    }

    @Operation
    public int size() {
      return queue.size();
    }
  }

  public static class PrioritySpecification {
    private final List<Integer> items = new ArrayList<>();

    public boolean offer(int item) {
      boolean added = items.size() < 3 && items.add(item);
      items.sort(Comparator.comparing(each -> -(each / 2)));
      return added;
    }

    public Integer poll() {
      return items.isEmpty() ? null : items.remove(0);
    }

    public Integer peek() {
      return items.isEmpty() ? null : items.get(0);
    }

    public int size() {
      return items.size();
    }
  }
}
