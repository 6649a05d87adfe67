package dev.millrace.time;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import dev.millrace.monitor.Latencies;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HistogramTest {
  @ParameterizedTest
  @ValueSource(longs = {0, 1, 15, 16, 31, 32, 33, 1_000, 123_456_789, 1L << 40, Long.MAX_VALUE})
  void aTimeComesBackWithinAboutThreePercent(long nanos) {
    Histogram times = new Histogram();

    times.record(nanos, 1, 0);

    assertThat(Histogram.sum(List.of(times), 0).percentile(50).toNanos())
        .isCloseTo(nanos, within(nanos / 32));
  }

  @Test
  void percentilesFollowTheRanks() {
    Histogram times = new Histogram();
    LongStream.rangeClosed(1, 1_000).forEach(micros -> times.record(micros * 1_000, 1, 0));

    Latencies read = Histogram.sum(List.of(times), 0);

    assertThat(read.count()).isEqualTo(1_000);
    assertThat(read.percentile(50).toNanos()).isCloseTo(500_000, within(16_000L));
    assertThat(read.percentile(99).toNanos()).isCloseTo(990_000, within(32_000L));
    assertThatIllegalArgumentException().isThrownBy(() -> read.percentile(Double.NaN));
  }

  @Test
  void aTimeIsKeptForOneToTwoMinutes() {
    Histogram times = new Histogram();
    times.record(5, 1, SECONDS.toNanos(60));

    assertThat(Histogram.sum(List.of(times), SECONDS.toNanos(120)).count()).isEqualTo(1);
    assertThat(Histogram.sum(List.of(times), SECONDS.toNanos(140)).count()).isZero();
    assertThat(Histogram.sum(List.of(times), SECONDS.toNanos(140)).percentile(99)).isZero();
  }
}
