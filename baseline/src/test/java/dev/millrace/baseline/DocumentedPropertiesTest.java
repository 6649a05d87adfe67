package dev.millrace.baseline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.context.annotation.AnnotationConfigApplicationContext;
import org.springframework.core.env.MapPropertySource;

/** The starter refuses an unknown key or a bad value, so a start shows that it knows them all. */
class DocumentedPropertiesTest {
  @EnableAutoConfiguration
  static class Application {}

  @Test
  void theStarterStillTakesEveryPropertyAndValue() throws IOException {
    List<Use> uses = Changelog.stillPromised("properties.txt");
    int columns = uses.stream().mapToInt(use -> values(use).size()).max().orElseThrow();

    for (int column = 0; column < columns; column++) {
      assertThat(beansWith(uses, column)).contains("pools", "schedulers");
    }
  }

  @Test
  void aPropertyThatIsGoneWouldFail() {
    assertThatThrownBy(() -> beansWith(List.of(new Use("millrace.gone", "1")), 0))
        .hasStackTraceContaining("millrace.gone");
  }

  private static List<String> beansWith(List<Use> uses, int column) throws IOException {
    // Whatever the channels send stays in this test.
    try (ServerSocket own = new ServerSocket(0, 0, InetAddress.getLoopbackAddress());
        AnnotationConfigApplicationContext context = new AnnotationConfigApplicationContext()) {
      Map<String, Object> properties = new HashMap<>(Map.of("own.port", own.getLocalPort()));
      for (Use use : uses) {
        String value = values(use).get(Math.min(column, values(use).size() - 1));
        if (!value.equals("-")) {
          properties.put(use.name().replaceFirst("(\\w+)\\.NAME", "$1.$1"), value);
        }
      }
      context
          .getEnvironment()
          .getPropertySources()
          .addFirst(new MapPropertySource("docs", properties));
      context.register(Application.class);
      context.refresh();
      return List.of(context.getBeanDefinitionNames());
    }
  }

  private static List<String> values(Use use) {
    return List.of(use.text().split(" "));
  }
}
