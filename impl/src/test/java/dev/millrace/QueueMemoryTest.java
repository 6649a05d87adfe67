package dev.millrace;

import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.support.Action;
import dev.millrace.support.Call;
import dev.millrace.support.ObjectGraph;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.function.Consumer;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

/**
 * Memory follows the contents, whatever the bound. A scan can visit only what is reachable, so the
 * same checks bound its length.
 */
@OnEachMillraceQueue
class QueueMemoryTest extends QueueFixture {
  private static final int TRAFFIC = 20_000;

  /** Room for a few of the largest segments, and far less than {@link #TRAFFIC}. */
  private static final long SMALL = 5_000;

  @Test
  void aNewQueueIsTinyWhateverItsBound() {
    assertThat(ObjectGraph.weight(unbounded(0))).isLessThan(300);
  }

  @Test
  void pollingGivesMemoryBack() {
    assertGivesMemoryBack(queue -> repeat(TRAFFIC, queue::remove));
  }

  @Test
  void clearingGivesMemoryBack() {
    assertGivesMemoryBack(BlockingQueue::clear);
  }

  @Test
  void drainingGivesMemoryBack() {
    assertGivesMemoryBack(queue -> queue.drainTo(new ArrayList<>()));
  }

  @Test
  void removingAllButTheHeadGivesMemoryBack() {
    assertGivesMemoryBack(queue -> queue.removeIf(item -> item > 0));
  }

  @Test
  void offerThenRemoveBehindAStuckHeadLeavesNothingBehind() {
    BlockingQueue<Integer> queue = unbounded(1);

    repeat(TRAFFIC, () -> assertThat(queue.offer(1) && queue.remove(1)).isTrue());

    assertThat(ObjectGraph.weight(queue)).isLessThan(SMALL);
    assertThat(queue).containsExactly(0);
  }

  @Test
  void resizingBehindAStuckHeadLeavesNothingBehind() {
    MillraceQueue<Integer> queue = unbounded(1);

    repeat(
        TRAFFIC,
        () -> {
          queue.setCapacity(1);
          queue.setCapacity(2);
        });

    assertThat(ObjectGraph.weight(queue)).isLessThan(SMALL);
  }

  @Test
  void retiredSegmentsKeepNoYoungerOnesAlive() {
    BlockingQueue<Integer> queue = unbounded(1);
    // Stands for garbage in the old generation, which a young collection treats as live.
    Object[] tenured = ObjectGraph.reachableFrom(queue).toArray();

    repeat(TRAFFIC, () -> queue.add(queue.remove()));

    assertThat(ObjectGraph.weight(tenured)).isLessThan(SMALL);
  }

  @Test
  void timedOutWaitsLeaveNothingBehind() {
    assertWaitsLeaveNothing(wait -> assertThat(wait.apply(20_000L).result()).isFalse());
  }

  @Test
  void interruptedWaitsLeaveNothingBehind() {
    assertWaitsLeaveNothing(
        wait -> {
          Call<Boolean> call = wait.apply(Long.MAX_VALUE).blocked();
          call.interrupt();
          assertThat(call.failure()).isInstanceOf(InterruptedException.class);
        });
  }

  /** Starts a wait, with a timeout in nanoseconds, and sees that it fails. */
  private interface FailedWait {
    void run(Function<Long, Call<Boolean>> wait) throws Exception;
  }

  /** Each queue has one waiter that stays, so that those that leave are not alone in its list. */
  private void assertWaitsLeaveNothing(FailedWait failedWait) {
    BlockingQueue<Integer> empty = queue(1, 0);
    BlockingQueue<Integer> full = queue(1, 1);
    testThreads.call(empty::take).blocked();
    blockedPut(full, 1);
    List<BlockingQueue<Integer>> both = List.of(empty, full);
    long before = ObjectGraph.weight(both);
    int waits = 50;

    repeat(
        waits,
        () -> {
          failedWait.run(nanos -> testThreads.call(() -> empty.poll(nanos, NANOSECONDS) != null));
          failedWait.run(nanos -> testThreads.call(() -> full.offer(1, nanos, NANOSECONDS)));
        });

    assertThat(ObjectGraph.weight(both)).isLessThan(before + waits / 2);
  }

  private void assertGivesMemoryBack(Consumer<BlockingQueue<Integer>> empty) {
    BlockingQueue<Integer> queue = unbounded(TRAFFIC);
    assertThat(ObjectGraph.weight(queue)).isGreaterThan(TRAFFIC);

    empty.accept(queue);

    assertThat(ObjectGraph.weight(queue)).isLessThan(SMALL);
  }

  private MillraceQueue<Integer> unbounded(int size) {
    return millraceQueue(Integer.MAX_VALUE, size);
  }

  private static void repeat(int times, Action step) {
    for (int i = 0; i < times; i++) {
      step.runUnchecked();
    }
  }
}
