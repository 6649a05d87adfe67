package dev.millrace;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.support.Action;
import dev.millrace.support.Await;
import dev.millrace.support.Call;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What must hold however threads interleave. */
@OnEachBoundedQueue
class QueueRaceTest extends QueueFixture {
  private static final int OPERATIONS = 20_000;

  @ParameterizedTest
  @ValueSource(ints = {2, 3})
  void neitherFullNorEmptyIsReportedWhenItNeverWas(int capacity) throws Exception {
    BlockingQueue<Integer> queue = queue(capacity, 0);
    AtomicInteger ids = new AtomicInteger();

    // Each thread adds one item and then takes one, so there is always room, and then an item.
    testThreads.race(
        capacity,
        () -> {
          for (int i = 0; i < OPERATIONS; i++) {
            Integer item = ids.incrementAndGet();
            assertThat(queue.offer(item)).isTrue();
            assertThat(queue.isEmpty()).isFalse();
            assertThat(queue.peek()).isNotNull();
            assertThat((i % 3 == 0 && queue.remove(item)) || queue.poll() != null).isTrue();
          }
        });

    assertHolds(queue, capacity, List.of());
  }

  @AtEachCapacity
  void isEmptyPeekAndPollAgreeForTheOnlyConsumer(int capacity) throws Exception {
    BlockingQueue<Integer> queue = queue(capacity, 0);
    List<Integer> items = range(0, 300);

    testThreads.race(
        () -> putAll(queue, items),
        () -> {
          for (Integer item : items) {
            Await.until("an item arrives", () -> !queue.isEmpty());
            assertThat(queue.peek()).isEqualTo(item);
            assertThat(queue.poll()).isEqualTo(item);
          }
        });
  }

  @AtEachCapacity
  void racingOffersFillExactlyTheCapacity(int capacity) throws Exception {
    BlockingQueue<Integer> queue = queue(capacity, 0);

    for (int round = 0; round < 10; round++) {
      AtomicInteger accepted = new AtomicInteger();
      testThreads.race(
          3,
          () -> {
            while (queue.offer(0)) {
              accepted.incrementAndGet();
            }
          });

      assertThat(accepted).hasValue(capacity);
      assertThat(queue.drainTo(new ArrayList<>())).isEqualTo(capacity);
    }
  }

  @AtEachCapacity
  void everyItemArrivesOnceAndInItsProducersOrder(int capacity) throws Exception {
    BlockingQueue<Integer> queue = queue(capacity, 0);
    int each = 600;
    Queue<Integer> received = new ConcurrentLinkedQueue<>();
    Action consumer =
        () -> {
          List<Integer> mine = new ArrayList<>();
          while (mine.size() < each) {
            mine.add(queue.take());
          }
          assertThat(mine.stream().filter(item -> item < each)).isSorted();
          assertThat(mine.stream().filter(item -> item >= each)).isSorted();
          received.addAll(mine);
        };

    testThreads.race(
        () -> putAll(queue, range(0, each)),
        () -> putAll(queue, range(each, 2 * each)),
        consumer,
        consumer);

    assertThat(received.stream().sorted().toList()).isEqualTo(range(0, 2 * each));
  }

  @Test
  void pollsRemovalsAndFailingDrainsNeverShareOrLoseAnItem() throws Exception {
    BlockingQueue<Integer> queue = queue(OPERATIONS, OPERATIONS);
    Queue<Integer> received = new ConcurrentLinkedQueue<>();

    testThreads.race(
        () -> Stream.generate(queue::poll).takeWhile(item -> item != null).forEach(received::add),
        () ->
            Stream.generate(queue::peek)
                .takeWhile(item -> item != null)
                .map(head -> head + 1)
                .filter(queue::remove)
                .forEach(received::add),
        () -> {
          while (!queue.isEmpty()) {
            received.addAll(drainUntilRefused(queue));
          }
        });

    assertThat(received.stream().sorted().toList()).isEqualTo(range(0, OPERATIONS));
    assertHolds(queue, OPERATIONS, List.of());
  }

  @Test
  void readersOfAMovingQueueSeeItemsInOrderAndASizeWithinTheBound() throws Exception {
    BlockingQueue<Integer> queue = queue(8, 4);
    Call<Void> mover =
        testThreads.start(
            () -> {
              for (int i = 4; i < 5 * OPERATIONS; i++) {
                queue.add(i);
                queue.remove();
              }
            });

    do {
      assertThat(queue.stream().limit(100).toList()).isSorted().doesNotHaveDuplicates();
      assertThat(queue.size()).isBetween(0, 8);
      assertThat(queue.remainingCapacity()).isBetween(0, 8);
    } while (!mover.isDone());
    mover.result();
  }

  private static void putAll(BlockingQueue<Integer> queue, List<Integer> items)
      throws InterruptedException {
    for (Integer item : items) {
      queue.put(item);
    }
  }

  private static Collection<Integer> drainUntilRefused(BlockingQueue<Integer> queue) {
    BlockingQueue<Integer> target = new LinkedBlockingQueue<>(3);
    try {
      queue.drainTo(target);
    } catch (IllegalStateException refused) {
      assertThat(target).hasSize(3);
    }
    return target;
  }
}
