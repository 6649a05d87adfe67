package dev.millrace;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatNullPointerException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Random;
import java.util.Spliterator;
import java.util.concurrent.BlockingQueue;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Order and the bound, seen from one thread. */
@OnEachBoundedQueue
class QueueBasicsTest extends QueueFixture {
  @ParameterizedTest
  @ValueSource(ints = {0, -1, Integer.MIN_VALUE})
  void aCapacityBelowOneIsRefused(int capacity) {
    assertThatIllegalArgumentException().isThrownBy(() -> kind.create(capacity));
  }

  @AtEachCapacity
  void theBoundIsExactAndItemsLeaveInOrderLapAfterLap(int capacity) {
    BlockingQueue<Integer> queue = queue(capacity, 0);

    for (int lap = 0; lap < 5; lap++) {
      List<Integer> items = range(lap * capacity, (lap + 1) * capacity);
      items.forEach(item -> assertThat(queue.offer(item)).isTrue());
      assertThat(queue.offer(-1)).isFalse();
      assertHolds(queue, capacity, items);

      items.forEach(item -> assertThat(queue.poll()).isEqualTo(item));
      assertThat(queue.poll()).isNull();
      assertHolds(queue, capacity, List.of());
    }
  }

  @AtEachCapacity
  void eachPollOfAFullQueueMakesRoomForExactlyOne(int capacity) {
    BlockingQueue<Integer> queue = queue(capacity, capacity);

    for (int i = 0; i < 3000; i++) {
      assertThat(queue.poll()).isEqualTo(i);
      assertThat(queue.offer(capacity + i)).isTrue();
      assertThat(queue.offer(-1)).isFalse();
    }
  }

  @Test
  void theThrowingFormsThrowWhenFullOrEmpty() {
    assertThatIllegalStateException().isThrownBy(() -> queue(1, 1).add(1));
    assertThatThrownBy(queue(1, 0)::remove).isInstanceOf(NoSuchElementException.class);
    assertThatThrownBy(queue(1, 0)::element).isInstanceOf(NoSuchElementException.class);
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1})
  void nullIsRefusedWhetherOrNotThereIsRoom(int size) {
    BlockingQueue<Integer> queue = queue(1, size);

    assertThatNullPointerException().isThrownBy(() -> queue.offer(null));
    assertThatNullPointerException().isThrownBy(() -> queue.put(null));
    assertThatNullPointerException().isThrownBy(() -> queue.offer(null, 1, SECONDS));
    assertThat(queue.contains(null)).isFalse();
    assertThat(queue.remove(null)).isFalse();
    assertHolds(queue, 1, range(0, size));
  }

  @AtEachCapacity
  void arraysStreamsAndTextShowTheItemsInOrder(int capacity) {
    BlockingQueue<Integer> queue = queue(capacity, capacity);
    List<Integer> items = range(0, capacity);

    assertThat(queue.toArray()).isEqualTo(items.toArray());
    assertThat(queue.toArray(new Integer[0])).isEqualTo(items.toArray());
    assertThat(queue.stream().toList()).isEqualTo(items);
    assertThat(queue).hasToString(items.toString());
  }

  @Test
  void aSpliteratorExpectsChangeAndPromisesNoSize() {
    assertThat(queue(3, 3).spliterator().characteristics())
        .isEqualTo(Spliterator.CONCURRENT | Spliterator.ORDERED | Spliterator.NONNULL);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 40})
  void anyMixOfOperationsMatchesAList(int capacity) {
    BlockingQueue<Integer> queue = queue(capacity, 0);
    List<Integer> model = new ArrayList<>();
    Random random = new Random(capacity);

    for (int step = 0; step < 1500; step++) {
      Integer item = random.nextInt(12);
      switch (random.nextInt(10)) {
        case 0 -> assertThat(queue.poll()).isEqualTo(model.isEmpty() ? null : model.remove(0));
        case 1, 2 -> assertThat(queue.remove(item)).isEqualTo(model.remove(item));
        case 3 -> assertThat(queue.removeIf(item::equals)).isEqualTo(model.removeIf(item::equals));
        default ->
            assertThat(queue.offer(item)).isEqualTo(model.size() < capacity && model.add(item));
      }
      assertHolds(queue, capacity, model);
    }
  }
}
