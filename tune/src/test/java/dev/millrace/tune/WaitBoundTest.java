package dev.millrace.tune;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.policy.PoolLimits;
import java.time.Duration;
import java.util.Properties;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WaitBoundTest {
  @ParameterizedTest
  @CsvSource({
    "0.2, Duration.ofNanos(1)",
    "1234, Duration.ofNanos(1_200)",
    "4321000, Duration.ofNanos(4_300_000)",
    "13320000, Duration.ofMillis(13)",
    "1790000000, Duration.ofMillis(1_800)",
    "53999000000, Duration.ofSeconds(54)"
  })
  void whatIsPrintedIsWhatIsTried(double nanos, String expression) {
    WaitBound bound = WaitBound.near(nanos);
    Properties printed = new Properties();
    printed.setProperty("shedLoad", bound.property());
    PoolLimits limits = PoolLimits.of(1, 1, 1, Duration.ZERO);

    assertThat(bound.expression()).isEqualTo(expression);
    assertThat(limits.with(printed))
        .isEqualTo(limits.withShedLoad(Duration.ofNanos(bound.nanos())));
  }
}
