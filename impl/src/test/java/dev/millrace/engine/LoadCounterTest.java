package dev.millrace.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.concurrent.Parking;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class LoadCounterTest {
  @Test
  void workersAboveALoweredTargetTakeNoPlacesInTheQueue() {
    LoadCounter counter = new LoadCounter(10, Parking.SYSTEM);

    counter.threadsChanged(new ThreadLimits(1, 200, 0, false).withTarget(67), 150);

    assertThat(IntStream.range(0, 1_000).filter(unused -> counter.tryCount()).count())
        .isEqualTo(150 + 10);
  }
}
