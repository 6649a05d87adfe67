package dev.millrace.demo;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.clients.Eventually;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/**
 * This module has none of the clients of etcd, Nacos, Apollo or Jetty, so it also shows that they
 * are optional.
 */
@Tag("integration")
class ConsoleDemoIT {
  @Test
  void oneOfItsPoolsGetsIntoTroubleAndTheConsoleSaysWhy() throws IOException {
    try (ConsoleDemo demo = new ConsoleDemo(Duration.ZERO)) {
      Eventually.until(
          "an alarm is raised",
          () -> !demo.registry.pool("stock").orElseThrow().alarms().isEmpty());

      try (InputStream reply =
          demo.console.uri().resolve("api/pools/stock/diagnosis").toURL().openStream()) {
        assertThat(new String(reply.readAllBytes(), UTF_8))
            .contains("SLOW_DEPENDENCY", "askTheSupplier", "GET /stock");
      }
    }
  }
}
