package dev.millrace.control;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.URISyntaxException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** A document that a released version took keeps its meaning. Never edit the file to pass this. */
class ReleasedDocumentTest {
  private static final Map<String, String> LIMITS =
      Map.of(
          "orders",
          "coreThreads=16, maxThreads=64, queueCapacity=5000, keepAlive=30s,"
              + " rejectIfWaitExceeds=200ms, expireAfter=1s, interruptAfter=5m",
          "off",
          "coreThreads=0, maxThreads=8, queueCapacity=2147483647, keepAlive=0s",
          "shop.mail-v2",
          "coreThreads=3, maxThreads=12, queueCapacity=40, keepAlive=2h,"
              + " rejectIfWaitExceeds=750us, expireAfter=900ns, interruptAfter=1d",
          "Заказы и счета",
          "coreThreads=4, maxThreads=1000, queueCapacity=7, keepAlive=90s,"
              + " rejectIfWaitExceeds=250ms, expireAfter=26h, interruptAfter=1500ms",
          "singular",
          "coreThreads=2, maxThreads=8, queueCapacity=100, keepAlive=1d,"
              + " rejectIfWaitExceeds=1s, expireAfter=1m, interruptAfter=1h",
          "plural",
          "coreThreads=2, maxThreads=8, queueCapacity=100, keepAlive=2d,"
              + " rejectIfWaitExceeds=3s, expireAfter=4m, interruptAfter=5h",
          "short",
          "coreThreads=2, maxThreads=8, queueCapacity=100, keepAlive=6m,"
              + " rejectIfWaitExceeds=7us, expireAfter=8s, interruptAfter=9m");

  @AutoClose final Fixture fixture = new Fixture();

  @Test
  void everyKeyAndEverySpellingOfAValueKeepsItsMeaning() throws URISyntaxException {
    Duration week = Duration.ofDays(7);
    for (String name : LIMITS.keySet()) {
      fixture.register(
          name,
          Fixture.builder(name)
              .rejectIfWaitExceeds(week)
              .expireAfter(week)
              .interruptAfter(week)
              .build());
    }

    fixture.registry.follow(
        ConfigSource.file(Path.of(getClass().getResource("/released.properties").toURI())));

    Fixture.until("it has been read", () -> !fixture.sourceStatus().equals("no answer yet"));
    assertThat(fixture.sourceStatus()).isEqualTo("in force");
    assertThat(fixture.registry.pools())
        .allSatisfy(pool -> assertThat(pool.limits()).hasToString(LIMITS.get(pool.name())));
    assertThat(fixture.pool("later").getMaximumPoolSize()).isEqualTo(30);
  }
}
