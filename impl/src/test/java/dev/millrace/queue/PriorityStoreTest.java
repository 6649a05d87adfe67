package dev.millrace.queue;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.concurrent.Parking;
import dev.millrace.support.Planted;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class PriorityStoreTest {
  private record Item(int priority, int number) {}

  private final WaitingQueue<Item> queue =
      WaitingQueue.byPriority(1_000, Item::priority, Parking.SYSTEM);

  @Test
  void randomEditsKeepTheOrderOfASortedList() {
    Random random = new Random(1);
    List<Item> model = new ArrayList<>();
    for (int number = 0; number < 20_000; number++) {
      int step =
          model.isEmpty()
              ? 0
              : random.nextInt(model.size() < 12 ? 7 : 4) + (model.size() < 12 ? 0 : 3);
      if (step < 4) {
        Item item = new Item(random.nextInt(5) - 2, number);
        queue.offer(item);
        model.add(item);
        model.sort(Comparator.comparingInt(Item::priority).reversed());
      } else if (step == 4) {
        assertThat(queue.poll()).isEqualTo(model.remove(0));
      } else if (step == 5) {
        assertThat(queue.withdraw(model.remove(random.nextInt(model.size())))).isTrue();
      } else {
        assertThatThrownBy(() -> queue.drainTo(item -> new Planted.Fault().raise(), 1))
            .isInstanceOf(Planted.class);
      }
      assertThat(queue.iterator(item -> {})).toIterable().containsExactlyElementsOf(model);
      assertThat(queue.heads())
          .isEqualTo(model.stream().min(Comparator.comparingInt(Item::number)).stream().toList());
    }
  }

  @Test
  void aSearchFindsItsItemThoughTheNodeThatItWouldGoOnFromHasLeft() {
    List<Item> items = List.of(new Item(1, 0), new Item(1, 1), new Item(0, 2));
    items.forEach(queue::offer);

    boolean found =
        queue.anyMatch(
            item -> {
              queue.withdraw(items.get(1));
              return item.equals(items.get(2));
            });

    assertThat(found).isTrue();
  }
}
