package dev.millrace;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.support.Call;
import dev.millrace.support.TestThreads;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.params.Parameter;

/** What the queue tests share. Each subclass lists the kinds of queue that it applies to. */
abstract class QueueFixture {
  @AutoClose final TestThreads testThreads = new TestThreads();

  @Parameter QueueKind kind;

  /** Returns a queue that holds the numbers from 0 up to, but not including, the size. */
  final BlockingQueue<Integer> queue(int capacity, int size) {
    return fill(kind.create(capacity), size);
  }

  /** As {@link #queue}, for tests of Millrace's kinds alone. */
  final MillraceQueue<Integer> millraceQueue(int capacity, int size) {
    return fill(kind.createMillrace(capacity), size);
  }

  /** Starts a {@code put} on a full queue, and returns once it waits. */
  final Call<Void> blockedPut(BlockingQueue<Integer> queue, int item) {
    return testThreads.start(() -> queue.put(item)).blocked();
  }

  /** Checks that every way of looking at the queue agrees on its contents. */
  static void assertHolds(BlockingQueue<Integer> queue, int capacity, List<Integer> items) {
    assertThat(queue).containsExactlyElementsOf(items);
    assertThat(queue.size()).isEqualTo(items.size());
    assertThat(queue.isEmpty()).isEqualTo(items.isEmpty());
    assertThat(queue.peek()).isEqualTo(items.isEmpty() ? null : items.get(0));
    assertThat(queue.remainingCapacity()).isEqualTo(Math.max(0, capacity - items.size()));
  }

  static List<Integer> range(int from, int to) {
    return IntStream.range(from, to).boxed().toList();
  }

  private static <Q extends BlockingQueue<Integer>> Q fill(Q queue, int size) {
    queue.addAll(range(0, size));
    return queue;
  }
}
