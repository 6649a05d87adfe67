package dev.millrace;

import static dev.millrace.support.TappedQueue.TAKE;
import static java.util.concurrent.TimeUnit.DAYS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.support.Action;
import dev.millrace.support.Call;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Calls that wait, and everything that ends the wait. */
@OnEachBoundedQueue
class QueueBlockingTest extends QueueFixture {
  /** The ways to free both places of a full queue that holds 0 and 1. */
  enum Freeing {
    POLL,
    TAKE,
    REMOVE,
    ITERATOR,
    DRAIN,
    CLEAR;

    void free(BlockingQueue<Integer> queue) throws InterruptedException {
      switch (this) {
        case POLL -> assertThat(List.of(queue.poll(), queue.poll())).containsExactly(0, 1);
        case TAKE -> assertThat(List.of(queue.take(), queue.take())).containsExactly(0, 1);
        case REMOVE -> assertThat(queue.remove(1) && queue.remove(0)).isTrue();
        case ITERATOR -> {
          Iterator<Integer> iterator = queue.iterator();
          for (int i = 0; i < 2; i++) {
            iterator.next();
            iterator.remove();
          }
        }
        case DRAIN -> queue.drainTo(new ArrayList<>(), 2);
        case CLEAR -> queue.clear();
      }
    }
  }

  @ParameterizedTest
  @EnumSource
  void freedSpaceWakesEveryBlockedPutThatFits(Freeing freeing) throws Exception {
    BlockingQueue<Integer> queue = queue(2, 2);
    List<Call<Void>> puts = List.of(blockedPut(queue, 2), blockedPut(queue, 3));

    freeing.free(queue);

    for (Call<Void> put : puts) {
      put.result();
    }
    assertThat(queue).containsExactlyInAnyOrder(2, 3);
  }

  @Test
  void aDrainThatFailsPartWayStillWakesABlockedPut() throws Exception {
    BlockingQueue<Integer> queue = queue(2, 2);
    Call<Void> put = blockedPut(queue, 2);

    assertThatIllegalStateException().isThrownBy(() -> queue.drainTo(new LinkedBlockingQueue<>(1)));

    put.result();
    assertHolds(queue, 2, List.of(1, 2));
  }

  @Test
  void aBurstOfItemsWakesAsManyTakers() throws Exception {
    BlockingQueue<Integer> queue = queue(4, 0);
    List<Call<Integer>> takes =
        Stream.generate(() -> testThreads.call(queue::take).blocked()).limit(4).toList();

    queue.addAll(range(0, 4));

    List<Integer> taken = new ArrayList<>();
    for (Call<Integer> take : takes) {
      taken.add(take.result());
    }
    assertThat(taken).containsExactlyInAnyOrder(0, 1, 2, 3);
  }

  @ParameterizedTest
  @ValueSource(longs = {Long.MIN_VALUE, -1, 0, 1, 3_000_000})
  void timedCallsGiveUpButNotEarly(long nanos) throws Exception {
    BlockingQueue<Integer> queue = queue(1, 0);

    long start = System.nanoTime();
    assertThat(queue.poll(nanos, NANOSECONDS)).isNull();
    long polled = System.nanoTime();
    assertThat(queue.offer(0, nanos, NANOSECONDS)).isTrue();
    assertThat(queue.offer(1, nanos, NANOSECONDS)).isFalse();

    assertThat(polled - start).isGreaterThanOrEqualTo(nanos);
    assertThat(System.nanoTime() - polled).isGreaterThanOrEqualTo(nanos);
    assertThat(queue.poll(nanos, NANOSECONDS)).isZero();
  }

  @ParameterizedTest
  @EnumSource(names = {"NANOSECONDS", "DAYS"})
  void theLongestTimeoutsDoNotOverflow(TimeUnit unit) throws Exception {
    BlockingQueue<Integer> queue = queue(1, 0);

    Call<Integer> poll = testThreads.call(() -> queue.poll(Long.MAX_VALUE, unit)).blocked();
    queue.add(0);
    assertThat(poll.result()).isZero();

    queue.add(1);
    Call<Boolean> offer = testThreads.call(() -> queue.offer(2, Long.MAX_VALUE, unit)).blocked();
    queue.remove();
    assertThat(offer.result()).isTrue();
  }

  @Test
  void anInterruptEndsEachWaitAndChangesNothing() {
    BlockingQueue<Integer> empty = queue(1, 0);
    BlockingQueue<Integer> full = queue(1, 1);

    for (Action wait : waits(empty, full)) {
      Call<Void> call = testThreads.start(wait).blocked();
      call.interrupt();
      assertThat(call.failure()).isInstanceOf(InterruptedException.class);
    }

    assertHolds(empty, 1, List.of());
    assertHolds(full, 1, List.of(0));
  }

  @Test
  void aPendingInterruptPreventsEachWaitAndIsCleared() {
    for (Action wait : waits(queue(1, 0), queue(1, 1))) {
      Thread.currentThread().interrupt();

      assertThatThrownBy(wait::run).isInstanceOf(InterruptedException.class);
      assertThat(Thread.interrupted()).isFalse();
    }
  }

  @Test
  void aStrayParkPermitEndsNoWait() {
    for (Action wait : waits(queue(1, 0), queue(1, 1))) {
      Call<Void> call =
          testThreads.start(
              () -> {
                LockSupport.unpark(Thread.currentThread());
                wait.run();
              });

      assertThat(call.blocked().isDone()).isFalse();
    }
  }

  private static List<Action> waits(BlockingQueue<Integer> empty, BlockingQueue<Integer> full) {
    return List.of(
        empty::take, () -> empty.poll(1, DAYS), () -> full.put(1), () -> full.offer(1, 1, DAYS));
  }
}
