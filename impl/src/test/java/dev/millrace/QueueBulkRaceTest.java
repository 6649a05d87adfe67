package dev.millrace;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.support.Call;
import java.util.ArrayList;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

/** Holes that appear beyond the tail must not shorten a bulk operation that has already begun. */
@OnEachMillraceQueue
class QueueBulkRaceTest extends QueueFixture {
  private static final int ROUNDS = 20_000;
  private static final Integer PASSER_BY = -1;

  @Test
  void clearLeavesNothingThatWasThereThroughout() throws Exception {
    emptyWhileHolesAppear(BlockingQueue::clear);
  }

  @Test
  void drainLeavesNothingThatWasThereThroughout() throws Exception {
    emptyWhileHolesAppear(queue -> queue.drainTo(new ArrayList<>()));
  }

  private void emptyWhileHolesAppear(Consumer<BlockingQueue<Integer>> empty) throws Exception {
    BlockingQueue<Integer> queue = queue(100, 0);
    AtomicBoolean done = new AtomicBoolean();
    Call<Void> holes =
        testThreads.start(
            () -> {
              while (!done.get()) {
                queue.add(PASSER_BY);
                queue.remove(PASSER_BY);
              }
            });
    try {
      for (int round = 0; round < ROUNDS; round++) {
        queue.addAll(range(0, 3));
        empty.accept(queue);
        assertThat(queue.contains(2)).isFalse();
      }
    } finally {
      done.set(true);
    }
    holes.result();
  }
}
