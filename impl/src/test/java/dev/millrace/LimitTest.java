package dev.millrace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.millrace.policy.Limit;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.stream.Stream;
import javax.management.MBeanServer;
import javax.management.ObjectName;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** The table of limits, and the lists that have to repeat it by hand. */
class LimitTest {
  @AutoClose final PoolFixture fixture = new PoolFixture();

  @ParameterizedTest
  @EnumSource
  void jmxChangesEveryLimitAndTheBeanAndTheStatisticsShowIt(Limit limit) throws Exception {
    MillraceExecutor pool =
        fixture.build(
            MillraceExecutor.builder(limit.name())
                .threads(2, 8)
                .queueCapacity(10)
                .expireAfter(Duration.ofHours(1))
                .queueWeight(9, task -> 1)
                .jmx());
    MBeanServer server = ManagementFactory.getPlatformMBeanServer();
    ObjectName bean = new ObjectName("dev.millrace:type=Pool,name=" + limit.name());
    boolean isCount = pool.limits().toMap().get(limit.key()).matches("\\d+");
    String text = isCount ? "7" : "7ms";
    String figure = limit.key() + (isCount ? "" : "Millis");

    server.invoke(
        bean,
        "changeLimits",
        new Object[] {limit.key() + "=" + text},
        new String[] {String.class.getName()});

    assertThat(pool.limits().toMap()).containsEntry(limit.key(), text);
    String attribute = Character.toUpperCase(figure.charAt(0)) + figure.substring(1);
    assertThat(((Number) server.getAttribute(bean, attribute)).intValue()).isEqualTo(7);
    assertThat(((Number) pool.stats().toMap().get(figure)).intValue()).isEqualTo(7);
  }

  @ParameterizedTest
  @EnumSource
  void aKeyNamesSpellsAndResemblesItsOwnLimit(Limit limit) {
    assertThat(Limit.forKey(limit.key())).contains(limit);
    assertThat(Stream.of(Limit.values()).filter(each -> each.isSpelled(limit.key())))
        .containsExactly(limit);
    assertThat(limit.resembles(limit.key() + "x")).isTrue();
    assertThat(limit.resembles("password")).isFalse();
  }

  @ParameterizedTest
  @CsvSource({
    "core-size,CORE_THREADS",
    "size,CORE_THREADS",
    "threads,CORE_THREADS",
    "max-size,MAX_THREADS",
    "MAXTHREADS,MAX_THREADS",
    "keep-alive,KEEP_ALIVE"
  })
  void anotherSpellingIsNoKey(String name, Limit limit) {
    assertThat(limit.isSpelled(name)).isTrue();
    assertThat(limit.isSpelled("virtual-" + name)).isFalse();
    assertThat(Limit.forKey(name)).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          CORE_THREADS | -1    | coreThreads must not be negative, but is -1
          MAX_THREADS  | 0     | maxThreads must be at least 1, but is 0
          MAX_THREADS  | off   | maxThreads must be a whole number up to 2147483647, but is 'off'
          KEEP_ALIVE   | -PT1S | keepAlive must not be negative, but is PT-1S
          KEEP_ALIVE   | off   | such as 500ms, 30s or 5m, but is 'off'
          EXPIRE_AFTER | 0     | expireAfter must be above 0, but is PT0S
          EXPIRE_AFTER | 5     | such as 500ms, 30s or 5m, or else off, but is '5'
          """)
  void aValueIsCheckedByItself(Limit limit, String text, String message) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> limit.check(text))
        .withMessageEndingWith(message);
  }
}
