package dev.millrace.bench.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(120)
@EnabledOnOs({OS.LINUX, OS.MAC})
@Tag("integration")
class ProfileIT {
  @ParameterizedTest
  @ValueSource(strings = {"async", "jfr"})
  void aProfileNamesThePoolsMethodsAndItsCosts(String profiler, @TempDir Path folder)
      throws Exception {
    Cli cli =
        Jar.run(
            folder, "profile submit --contender jdk-linked --profiler", profiler, "--out", "a, b");

    assertThat(cli.exitedWith(0).out())
        .containsPattern("\\d%  java.util.concurrent.LinkedBlockingQueue.\\w+")
        .containsPattern("Allocation +\\d")
        .containsPattern("Context switches +\\d");
    assertThat(folder.resolve("a, b/flame.html")).content().contains("<canvas", "submit.execute");
  }
}
