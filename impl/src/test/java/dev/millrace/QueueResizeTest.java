package dev.millrace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.millrace.support.Action;
import dev.millrace.support.Call;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Changing the bound of a queue that is in use. */
@OnEachMillraceQueue
class QueueResizeTest extends QueueFixture {
  @ParameterizedTest
  @ValueSource(ints = {0, -1, Integer.MIN_VALUE})
  void aCapacityBelowOneIsRefusedAndChangesNothing(int capacity) {
    MillraceQueue<Integer> queue = millraceQueue(2, 1);

    assertThatIllegalArgumentException().isThrownBy(() -> queue.setCapacity(capacity));

    assertThat(queue.capacity()).isEqualTo(2);
  }

  @AtEachCapacity
  void growingAdmitsExactlyTheDifference(int capacity) {
    MillraceQueue<Integer> queue = millraceQueue(capacity, capacity);
    assertThat(queue.offer(-1)).isFalse();

    queue.setCapacity(capacity + 2);

    assertThat(queue.capacity()).isEqualTo(capacity + 2);
    queue.addAll(range(capacity, capacity + 2));
    assertThat(queue.offer(-1)).isFalse();
    assertHolds(queue, capacity + 2, range(0, capacity + 2));
  }

  @Test
  void growingWakesEveryBlockedPutThatFits() throws Exception {
    MillraceQueue<Integer> queue = millraceQueue(1, 1);
    List<Call<Void>> puts = range(1, 4).stream().map(item -> blockedPut(queue, item)).toList();

    queue.setCapacity(4);

    for (Call<Void> put : puts) {
      put.result();
    }
    assertThat(queue).containsExactlyInAnyOrder(0, 1, 2, 3);
  }

  @AtEachCapacity
  void shrinkingTakesEffectAtOnce(int capacity) {
    MillraceQueue<Integer> queue = millraceQueue(Integer.MAX_VALUE, 1);

    queue.setCapacity(capacity);

    queue.addAll(range(1, capacity));
    assertThat(queue.offer(-1)).isFalse();
    assertHolds(queue, capacity, range(0, capacity));
  }

  @AtEachCapacity
  void shrinkingBelowTheSizeKeepsEveryItemAndAdmitsNoneUntilThereIsRoom(int capacity) {
    int size = capacity + 3;
    MillraceQueue<Integer> queue = millraceQueue(size + 5, size);

    queue.setCapacity(capacity);

    for (int head = 0; head <= 3; head++) {
      assertThat(queue.offer(-1)).isFalse();
      assertHolds(queue, capacity, range(head, size));
      assertThat(queue.poll()).isEqualTo(head);
    }
    assertThat(queue.offer(size)).isTrue();
    assertThat(queue.offer(-1)).isFalse();
  }

  @Test
  void repeatedResizingUsesUpNoRoom() {
    MillraceQueue<Integer> queue = millraceQueue(3, 1);

    for (int i = 0; i < 100; i++) {
      queue.setCapacity(1);
      queue.setCapacity(3);
    }

    queue.addAll(range(1, 3));
    assertThat(queue.offer(-1)).isFalse();
    assertHolds(queue, 3, range(0, 3));
  }

  @Test
  void noOfferUnderTheOldBoundLandsAfterAShrink() throws Exception {
    for (int round = 0; round < 40; round++) {
      MillraceQueue<Integer> queue = millraceQueue(Integer.MAX_VALUE, 1);
      AtomicInteger sizeAfterShrink = new AtomicInteger();
      Action producer =
          () -> {
            while (queue.offer(0)) {
              Thread.onSpinWait();
            }
          };
      Action shrinker =
          () -> {
            IntStream.range(0, 500).forEach(queue::offer);
            queue.setCapacity(1);
            sizeAfterShrink.set(queue.size());
          };

      testThreads.race(producer, shrinker);

      assertThat(queue.size()).isEqualTo(sizeAfterShrink.get());
    }
  }

  @Test
  void resizingUnderTrafficLosesNothing() throws Exception {
    MillraceQueue<Integer> queue = millraceQueue(2, 0);
    List<Integer> items = range(0, 3000);

    testThreads.race(
        () -> {
          for (Integer item : items) {
            queue.put(item);
          }
        },
        () -> {
          for (Integer item : items) {
            assertThat(queue.take()).isEqualTo(item);
            queue.setCapacity(1 + item * 7 % 16);
          }
        });

    assertHolds(queue, queue.capacity(), List.of());
  }
}
