package dev.millrace.bench.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/**
 * Checks the README's command. The module {@code baseline} holds the other commands and options.
 */
@Timeout(120)
class ReleasedCommandLineIT {
  @Test
  void withNoCommandItRunsTheQuickPreset(@TempDir Path folder) throws Exception {
    Jar jar = Jar.start(folder, "");
    try {
      while (jar.process().isAlive() && !Files.readString(jar.out()).contains("\n")) {
        Thread.sleep(20);
      }
    } finally {
      jar.process().destroy();
    }

    assertThat(jar.await().out()).contains("quick");
    assertThat(folder.resolve("runs")).isNotEmptyDirectory();
  }
}
