package dev.millrace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatNullPointerException;

import dev.millrace.support.Await;
import java.lang.ref.Reference;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Taking items out other than one at a time from the head. */
@OnEachBoundedQueue
class QueueRemovalTest extends QueueFixture {
  @AtEachCapacity
  void removingFromAnywhereMakesRoomForExactlyOne(int capacity) {
    for (Integer victim : List.of(0, capacity / 2, capacity - 1)) {
      BlockingQueue<Integer> queue = queue(capacity, capacity);
      List<Integer> expected = new ArrayList<>(range(0, capacity + 1));
      expected.remove(victim);

      assertThat(queue.remove(victim)).isTrue();
      assertThat(queue.remove(victim)).isFalse();

      assertThat(queue.offer(capacity)).isTrue();
      assertThat(queue.offer(-1)).isFalse();
      assertHolds(queue, capacity, expected);
    }
  }

  @AtEachCapacity
  void clearMakesRoomForAFullLoad(int capacity) {
    BlockingQueue<Integer> queue = queue(capacity, capacity);

    queue.clear();

    assertHolds(queue, capacity, List.of());
    queue.addAll(range(0, capacity));
    assertThat(queue.offer(-1)).isFalse();
  }

  @AtEachCapacity
  void drainToMovesItemsInOrderUpToItsLimit(int capacity) {
    BlockingQueue<Integer> queue = queue(capacity, capacity);
    List<Integer> target = new ArrayList<>();

    assertThat(queue.drainTo(target, 0)).isZero();
    assertThat(queue.drainTo(target, -1)).isZero();
    assertThat(queue.drainTo(target, 1)).isOne();
    assertHolds(queue, capacity, range(1, capacity));
    assertThat(queue.drainTo(target)).isEqualTo(capacity - 1);

    assertThat(target).isEqualTo(range(0, capacity));
    assertHolds(queue, capacity, List.of());
  }

  @Test
  void drainToRefusesNullAndTheQueueItself() {
    BlockingQueue<Integer> queue = queue(2, 1);

    assertThatNullPointerException().isThrownBy(() -> queue.drainTo(null));
    assertThatIllegalArgumentException().isThrownBy(() -> queue.drainTo(queue));
    assertThatIllegalArgumentException().isThrownBy(() -> queue.drainTo(queue, 1));
    assertHolds(queue, 2, List.of(0));
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3})
  void drainToKeepsTheItemThatItsTargetRefuses(int room) {
    BlockingQueue<Integer> queue = queue(5, 5);
    BlockingQueue<Integer> target = new LinkedBlockingQueue<>(room);

    assertThatIllegalStateException().isThrownBy(() -> queue.drainTo(target));

    assertThat(target).containsExactlyElementsOf(range(0, room));
    assertHolds(queue, 5, range(room, 5));
    assertThat(queue.poll()).isEqualTo(room);
  }

  @Test
  void anIteratorRemovesTheOccurrenceItReturnedAndNotAnEarlierOne() {
    BlockingQueue<Integer> queue = queue(3, 2);
    queue.add(0);
    Iterator<Integer> iterator = queue.iterator();
    IntStream.range(0, 3).forEach(unused -> iterator.next());

    iterator.remove();

    assertHolds(queue, 3, List.of(0, 1));
  }

  @Test
  void anIteratorWhoseItemHasLeftDoesNotRemoveItsTwin() {
    BlockingQueue<Integer> queue = queue(3, 2);
    Iterator<Integer> iterator = queue.iterator();
    assertThat(iterator.next()).isZero();
    queue.add(queue.remove());

    iterator.remove();

    assertHolds(queue, 3, List.of(1, 0));
  }

  @Test
  void anIteratorLeftFarBehindTheHeadResumesWithWhatRemains() {
    BlockingQueue<Integer> queue = queue(5000, 5000);
    Iterator<Integer> iterator = queue.iterator();
    assertThat(iterator.next()).isZero();

    IntStream.range(0, 4990).forEach(unused -> queue.remove());

    assertResumesWith(iterator, range(4990, 5000));
  }

  @Test
  void anIteratorAmongRemovedItemsResumesWithoutGoingBack() {
    BlockingQueue<Integer> queue = queue(5000, 5000);
    Iterator<Integer> iterator = queue.iterator();
    IntStream.range(0, 2500).forEach(unused -> iterator.next());

    queue.removeIf(item -> item > 0 && item < 4990);

    assertResumesWith(iterator, range(4990, 5000));
  }

  @Test
  void itemsThatHaveLeftAreNotKeptAlive() {
    BlockingQueue<Object> queue = kind.create(8);
    List<Reference<Object>> gone = new ArrayList<>();
    for (int i = 0; i < 4; i++) {
      Object item = new Object();
      gone.add(new WeakReference<>(item));
      queue.add(item);
    }

    queue.remove(gone.get(2).get());
    queue.poll();
    queue.drainTo(new ArrayList<>(), 1);
    queue.clear();

    Await.collected(gone);
    assertThat(queue).isEmpty();
  }

  /** An iterator may also return the one item that it had already promised. */
  private static void assertResumesWith(Iterator<Integer> iterator, List<Integer> remaining) {
    List<Integer> rest = new ArrayList<>();
    iterator.forEachRemaining(rest::add);
    assertThat(rest)
        .endsWith(remaining.toArray(Integer[]::new))
        .hasSizeLessThanOrEqualTo(remaining.size() + 1)
        .doesNotContain(0)
        .isSorted();
  }
}
