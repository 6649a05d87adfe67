package dev.millrace.spring;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Starts an application with the properties that the manual shows. */
class ManualTest {
  @AutoClose final Application application = new Application();

  @Test
  void aPoolIsDefinedAndOneInstanceDiffers() throws IOException {
    application.with(propertiesUnder("Defining a pool")).with("millrace.instance=web-3").start();
    assertThat(application.limits("orders").maxThreads()).isEqualTo(32);

    application.refresh(propertiesUnder("Changing a running pool"));

    assertThat(application.limits("orders").maxThreads()).isEqualTo(64);
  }

  @Test
  void bootsExecutorIsSized() throws IOException {
    application.with(propertiesUnder("Sizing an existing pool")).start();

    assertThat(application.limits("applicationTaskExecutor").maxThreads()).isEqualTo(16);
    assertThat(application.limits("applicationTaskExecutor").queueCapacity()).isEqualTo(500);
  }

  private static String[] propertiesUnder(String heading) throws IOException {
    String page = Files.readString(Path.of("../../docs/spring-boot.md"));
    return Pattern.compile("(?s)## " + heading + ".*?```properties\\s(.*?)```")
        .matcher(page)
        .results()
        .flatMap(block -> block.group(1).lines())
        .toArray(String[]::new);
  }
}
