package dev.millrace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.millrace.support.Await;
import dev.millrace.support.Call;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What {@link MillraceQueue} promises beyond {@link BlockingQueue}. */
@OnEachMillraceQueue
class QueueGuaranteesTest extends QueueFixture {
  @Test
  void blockedPutsAreWokenOldestFirst() throws Exception {
    BlockingQueue<Integer> queue = queue(1, 1);
    List<Call<Void>> puts = range(1, 6).stream().map(item -> blockedPut(queue, item)).toList();

    for (int i = 0; i < puts.size(); i++) {
      assertThat(queue.poll()).isEqualTo(i);
      Await.until("a put lands", () -> !queue.isEmpty());
      assertThat(queue.peek()).isEqualTo(i + 1);
      puts.get(i).result();
    }
  }

  /** The JDK's array queue does not wake its producers here. */
  @Test
  void spaceFreedByRemoveIfWakesABlockedPut() throws Exception {
    BlockingQueue<Integer> queue = queue(2, 2);
    Call<Void> put = blockedPut(queue, 2);

    queue.removeIf(item -> item == 1);

    put.result();
    assertHolds(queue, 2, List.of(0, 2));
  }

  @Test
  void aDrainsTargetMayReadTheSource() {
    BlockingQueue<Integer> queue = queue(3, 3);
    List<Integer> target =
        targetThat(
            item -> {
              List<Integer> visible = List.copyOf(queue);
              assertThat(visible).containsAll(range(item + 1, 3)).isSubsetOf(range(item, 3));
              assertThat(queue.size()).isBetween(2 - item, 3 - item);
              assertThat(queue.peek()).isIn(item, item < 2 ? item + 1 : null);
              assertThat(queue.contains(-1)).isFalse();
            });

    assertThat(queue.drainTo(target)).isEqualTo(3);

    assertThat(target).containsExactly(0, 1, 2);
  }

  @Test
  void aDrainsTargetThatPollsTheSourceFailsAndLosesNothing() {
    assertReentryFails(BlockingQueue::poll);
  }

  @Test
  void aDrainsTargetThatDrainsTheSourceFailsAndLosesNothing() {
    assertReentryFails(queue -> queue.drainTo(new ArrayList<>()));
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 2, 3, 100})
  void anIteratorCoversOnlyWhatWasQueuedWhenItWasMade(int size) {
    BlockingQueue<Integer> queue = queue(1000, size);
    Iterator<Integer> iterator = queue.iterator();

    queue.addAll(range(size, size + 50));

    assertThat(iterator).toIterable().containsExactlyElementsOf(range(0, size));
  }

  @Test
  void anIteratorOvertakenByTheHeadDoesNotReachLaterItems() {
    BlockingQueue<Integer> queue = queue(5, 5);
    Iterator<Integer> iterator = queue.iterator();

    for (int item = 5; item < 5000; item++) {
      queue.remove();
      queue.add(item);
    }

    assertThat(iterator).toIterable().isSubsetOf(range(0, 5));
  }

  private void assertReentryFails(Consumer<BlockingQueue<Integer>> reenter) {
    BlockingQueue<Integer> queue = queue(3, 3);
    List<Integer> target =
        targetThat(
            item -> {
              if (item == 1) {
                reenter.accept(queue);
              }
            });

    assertThatIllegalStateException().isThrownBy(() -> queue.drainTo(target));

    assertThat(target).containsExactly(0);
    assertHolds(queue, 3, List.of(1, 2));
    assertThat(queue.poll()).isOne();
  }

  /** Returns a target for {@code drainTo} that takes a step before it accepts each item. */
  private static List<Integer> targetThat(Consumer<Integer> step) {
    return new ArrayList<>() {
      private static final long serialVersionUID = 1;

      @Override
      public boolean add(Integer item) {
        step.accept(item);
        return super.add(item);
      }
    };
  }
}
