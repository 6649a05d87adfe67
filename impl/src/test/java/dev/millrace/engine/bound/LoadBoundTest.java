package dev.millrace.engine.bound;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.queue.WaitingQueue;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class LoadBoundTest {
  @Test
  void workersAboveALoweredTargetTakeNoPlacesInTheQueue() {
    LoadBound counter = new LoadBound(new WaitingQueue<>(1), 10);

    counter.threadsChanged(new ThreadLimits(1, 200, 0, false).withTarget(67), 150);

    assertThat(IntStream.range(0, 1_000).filter(unused -> counter.tryCount()).count())
        .isEqualTo(150 + 10);
  }
}
