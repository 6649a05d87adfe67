package dev.millrace.queue;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class PriorityIndexTest {
  private static final int LEVELS = 20_000;

  private final PriorityIndex<String> index = new PriorityIndex<>();

  /** Rising, falling, closing in from both ends, and scattered. */
  static Stream<IntUnaryOperator> orders() {
    return Stream.of(i -> i, i -> -i, i -> i % 2 == 0 ? i : 2 * LEVELS - i, i -> i * 0x9E3779B1);
  }

  @ParameterizedTest
  @MethodSource("orders")
  void staysShallowAsLevelsComeAndGo(IntUnaryOperator order) {
    List<PriorityLevel<String>> levels = levels(order);
    for (int i = 0; i < LEVELS; i++) {
      index.addItem(levels.get(i));
      assertShallow(i + 1);
    }
    Collections.shuffle(levels, new Random(1));
    for (int left = LEVELS - 1; left >= 0; left--) {
      index.removeItem(levels.get(left), /* isHighest= */ false);
      assertShallow(left);
      assertThat(index.countItemsBelow(Integer.MAX_VALUE)).isEqualTo(left);
    }
  }

  @Test
  void allocatesNothingForALevel() {
    ThreadMXBean threads = ManagementFactory.getPlatformMXBean(ThreadMXBean.class);
    List<PriorityLevel<String>> levels = levels(i -> i * 0x9E3779B1);
    long before = threads.getCurrentThreadAllocatedBytes();

    for (PriorityLevel<String> level : levels) {
      index.addItem(level);
    }
    for (PriorityLevel<String> level : levels) {
      index.removeItem(level, /* isHighest= */ false);
    }

    assertThat(threads.getCurrentThreadAllocatedBytes() - before).isLessThan(LEVELS);
  }

  private void assertShallow(int levels) {
    assertThat(index.height()).isLessThanOrEqualTo((int) (2.1 * Math.log(levels + 2)));
  }

  private static List<PriorityLevel<String>> levels(IntUnaryOperator order) {
    return new ArrayList<>(
        IntStream.range(0, LEVELS).map(order).mapToObj(PriorityLevel<String>::new).toList());
  }
}
