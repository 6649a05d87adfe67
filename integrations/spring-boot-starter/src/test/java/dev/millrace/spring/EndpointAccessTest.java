package dev.millrace.spring;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.boot.actuate.endpoint.jmx.JmxEndpointsSupplier;
import org.springframework.boot.actuate.endpoint.jmx.JmxOperation;

/** Which settings let the endpoint change a pool. The example's test covers HTTP. */
class EndpointAccessTest {
  private static final String OWN = "management.endpoint.millrace.access=unrestricted";

  @AutoClose final Application application = new Application();

  @ParameterizedTest
  @CsvSource({
    "management.endpoint.millrace.enabled=true, pool pools",
    "management.endpoints.enabled-by-default=true, pool pools",
    "management.endpoints.access.default=unrestricted, pool pools",
    OWN + ", change pool pools undo",
    OWN + " management.endpoints.access.max-permitted=read-only, pool pools"
  })
  void onlyItsOwnAccessMakesItWritable(String settings, String operations) {
    application
        .with("spring.jmx.enabled=true", "management.endpoints.jmx.exposure.include=millrace")
        .with(settings.split(" "))
        .start();

    assertThat(application.bean(JmxEndpointsSupplier.class).getEndpoints())
        .flatMap(endpoint -> endpoint.getOperations())
        .map(JmxOperation::getName)
        .containsExactlyInAnyOrder(operations.split(" "));
  }
}
