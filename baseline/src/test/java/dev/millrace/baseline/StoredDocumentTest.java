package dev.millrace.baseline;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.MillraceExecutor;
import dev.millrace.control.ConfigSource;
import dev.millrace.control.PoolRegistry;
import dev.millrace.policy.PoolLimits;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;

/** What users stored always opens, so the changelog has no say here. */
class StoredDocumentTest {
  @Test
  void aControlDocumentAppliesWhole() {
    MillraceExecutor pool =
        MillraceExecutor.builder("orders")
            .threads(1)
            .queueCapacity(1)
            .interruptAfter(Duration.ofHours(1))
            .build();
    try (PoolRegistry registry = new PoolRegistry()) {
      registry.register("orders", pool);

      registry.follow(ConfigSource.file(Path.of("src/test/resources/pools.properties")));

      assertThat(pool.limits())
          .isEqualTo(
              PoolLimits.of(8, 32, 5_000, Duration.ofMinutes(5))
                  .withRejectIfWaitExceeds(Duration.ofMillis(500))
                  .withExpireAfter(Duration.ofSeconds(30)));
    } finally {
      pool.shutdown();
    }
  }
}
