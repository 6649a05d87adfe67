package dev.millrace.queue;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.concurrent.Parking;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TakeAllTest {
  @ParameterizedTest
  @ValueSource(ints = {1, 3, 256})
  void takesWhatIsLeftInOrderAndFreesExactlyItsRoom(int segmentLength) {
    WaitingQueue<Integer> queue = new WaitingQueue<>(1_000, segmentLength, Parking.SYSTEM);
    IntStream.range(0, 1_000).forEach(queue::offer);
    queue.poll();
    queue.removeAll(item -> item < 300 && item % 7 == 0, item -> {});

    assertThat(queue.takeAll())
        .isEqualTo(IntStream.range(1, 1_000).filter(i -> i >= 300 || i % 7 != 0).boxed().toList());
    assertThat(queue.size()).isZero();
    assertThat(IntStream.range(0, 1_100).filter(queue::offer).count()).isEqualTo(1_000);
  }
}
