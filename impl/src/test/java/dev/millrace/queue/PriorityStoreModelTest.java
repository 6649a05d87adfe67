package dev.millrace.queue;

import static java.util.Comparator.comparingInt;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.support.Planted;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Holds the store to a list of its items in order of arrival. */
class PriorityStoreModelTest {
  private static final int CAPACITY = 200;

  private record Item(int priority, int number) {}

  private final PriorityStore<Item> store = new PriorityStore<>(CAPACITY, Item::priority);
  private final List<Item> arrivals = new ArrayList<>();
  private final Random random = new Random(1);
  private int priorities;
  private int made;

  @ParameterizedTest
  @ValueSource(ints = {1, 4, 60, 100_000})
  void randomEditsAgreeWithTheModel(int priorities) {
    this.priorities = priorities;
    for (int step = 0; step < 12_000; step++) {
      boolean filling = step / 1_000 % 2 == 0;
      if (arrivals.isEmpty() || random.nextInt(10) < (filling ? 6 : 2)) {
        offer(newItem());
      } else {
        takeSomehow();
      }
      check();
    }
  }

  @Test
  void theOldestIsFoundBehindAnyNumberOfPriorities() {
    int count = 150_000;
    store.setCapacity(count);
    for (int i = 0; i < count; i++) {
      store.offer(new Item(i, i));
    }

    assertThat(store.heads()).containsExactly(new Item(0, 0));
    assertThat(store.glanceAtHeads()).containsExactly(new Item(0, 0));
    assertThat(store.countAhead(new Item(1_000, -1))).isEqualTo(count - 1_000);
  }

  private Item newItem() {
    return switch (random.nextInt(100)) {
      case 0 -> new Item(Integer.MIN_VALUE, made++);
      case 1 -> new Item(Integer.MAX_VALUE, made++);
      default -> new Item(random.nextInt(priorities) - priorities / 2, made++);
    };
  }

  private void offer(Item item) {
    assertThat(store.offer(item)).isEqualTo(arrivals.size() < CAPACITY && arrivals.add(item));
  }

  private void takeSomehow() {
    switch (random.nextInt(6)) {
      case 0 -> poll();
      case 1 -> evict();
      case 2 -> drain();
      case 3 -> refuseADrain();
      default -> withdraw();
    }
  }

  private void poll() {
    Item first = inOrder().get(0);
    assertThat(store.poll()).isEqualTo(first);
    arrivals.remove(first);
  }

  private void evict() {
    Item newcomer = newItem();
    Item last = inOrder().get(arrivals.size() - 1);
    Item expected = last.priority() < newcomer.priority() ? last : null;
    assertThat(store.pollLastBehind(newcomer, any -> true)).isEqualTo(expected);
    arrivals.remove(expected);
  }

  private void drain() {
    List<Item> drained = new ArrayList<>();
    store.drainTo(drained::add, 2);
    assertThat(drained).isEqualTo(inOrder().stream().limit(2).toList());
    arrivals.removeAll(drained);
  }

  /** The target first adds an item, at times of the priority that it is about to refuse. */
  private void refuseADrain() {
    assertThatThrownBy(
            () ->
                store.drainTo(
                    item -> {
                      offer(random.nextBoolean() ? newItem() : new Item(item.priority(), made++));
                      new Planted.Fault().raise();
                    },
                    1))
        .isInstanceOf(Planted.class);
  }

  private void withdraw() {
    Item item = arrivals.remove(random.nextInt(arrivals.size()));
    ItemCursor<Item> cursor = store.cursor();
    Item seen = cursor.advance();
    while (seen != null && !seen.equals(item)) {
      seen = cursor.advance();
    }
    assertThat(cursor.removerOf(item).getAsBoolean()).isTrue();
  }

  private void check() {
    List<Item> oldest = arrivals.stream().limit(1).toList();
    Item probe = newItem();
    assertThat(store.size()).isEqualTo(arrivals.size());
    assertThat(store.glance().toList()).isEqualTo(inOrder());
    assertThat(store.heads()).isEqualTo(oldest);
    assertThat(store.glanceAtHeads().toList()).isEqualTo(oldest);
    assertThat(store.countAhead(probe))
        .isEqualTo(arrivals.stream().filter(item -> item.priority() >= probe.priority()).count());
  }

  private List<Item> inOrder() {
    return arrivals.stream().sorted(comparingInt(Item::priority).reversed()).toList();
  }
}
