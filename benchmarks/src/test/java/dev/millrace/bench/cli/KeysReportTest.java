package dev.millrace.bench.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class KeysReportTest {
  @TempDir Path folder;

  @Test
  void aRatioOverGuavaIsNotSaidToBeOverTheJdk() {
    Cli.run("report", Path.of("../results/rivals/keys-jdk17.zip"), "--out", folder).exitedWith(0);

    assertThat(folder.resolve("README.md"))
        .content()
        .contains("Over Guava")
        .doesNotContain("ver the JDK");
  }
}
