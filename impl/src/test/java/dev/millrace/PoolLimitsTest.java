package dev.millrace;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.millrace.policy.PoolLimits;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.StringReader;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PoolLimitsTest {
  private static final PoolLimits START = PoolLimits.of(2, 4, 100, Duration.ofMinutes(1));

  @Test
  void keysThatAreLeftOutStayAndTheOthersChangeTogether() throws IOException {
    assertThat(START.with(read("coreThreads=16\nmaxThreads=64")))
        .isEqualTo(START.withThreads(16, 64));
    assertThat(START.with(read("queueCapacity = 5_000 ")))
        .isEqualTo(START.withQueueCapacity(5_000));
    assertThat(START.with(read(""))).isEqualTo(START);
  }

  @ParameterizedTest
  @CsvSource({
    "30s,PT30S",
    "500 ms,PT0.5S",
    "1.5m,PT90S",
    "2 Hours,PT2H",
    "PT5M,PT5M",
    "0,PT0S",
    "1d,PT24H"
  })
  void timesAreReadable(String text, Duration time) throws IOException {
    assertThat(START.with(read("keepAlive=" + text)).keepAlive()).isEqualTo(time);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          coreThread=3              | Unknown key 'coreThread'
          maxThreads=many           | maxThreads must be a whole number
          maxThreads=               | maxThreads must be a whole number
          queueCapacity=99999999999 | queueCapacity must be a whole number
          queueCapacity=-1          | queueCapacity must not be negative
          coreThreads=5             | must not be below coreThreads (5)
          keepAlive=30              | keepAlive must be a time with its unit
          keepAlive=3 weeks         | but is '3 weeks'
          """)
  void aBadEntryIsNamed(String line, String message) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> START.with(read(line)))
        .withMessageContaining(message);
  }

  @ParameterizedTest
  @ValueSource(strings = {"\uFEFFmaxThreads=8\r\n", "\uFEFF# limits\r\nmaxThreads: 8  \r\n\r\n"})
  void aFileSavedOnWindowsReadsAsAnyOther(String text) throws IOException {
    Properties fromBytes = new Properties();
    fromBytes.load(new ByteArrayInputStream(text.getBytes(UTF_8)));

    assertThat(List.of(START.with(read(text)), START.with(fromBytes)))
        .containsOnly(START.withThreads(2, 8));
  }

  @Test
  void valuesNeedNotBeStringsAndMayBeDefaults() throws IOException {
    Properties properties = new Properties(read("coreThreads=3"));
    properties.putAll(Map.of("maxThreads", 9));

    assertThat(START.with(properties)).isEqualTo(START.withThreads(3, 9));
  }

  @Test
  void itsTextCanBeReadBack() throws IOException {
    PoolLimits other = PoolLimits.of(0, 7, 0, Duration.ofMillis(1_500));

    assertThat(START.with(read(other.toString().replace(", ", "\n")))).isEqualTo(other);
  }

  private static Properties read(String text) throws IOException {
    Properties properties = new Properties();
    properties.load(new StringReader(text));
    return properties;
  }
}
