package dev.millrace.bench.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.millrace.bench.run.RunFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@Timeout(120)
class PackagedJarIT {
  private static final String JAVA_HOME = System.getProperty("java.home");

  @TempDir private Path elsewhere;

  @Test
  void aRunPrintsItsTableAndSavesAFolderFitToPublish() throws Exception {
    Process jar =
        start(
            "run",
            "--rounds",
            "1",
            "--workloads",
            "throughput.empty-1",
            "--contenders",
            "millrace,jdk-linked");

    int exitCode = jar.waitFor();
    assertThat(exitCode).as(output()).isZero();
    Path run = onlyRun();
    assertThat(output())
        .startsWith("Running quick: about ")
        .containsPattern("\\[2/2] \\d+m\\d\\ds left")
        .containsPattern("millrace .*\\dx .*\\(one fork\\)")
        .contains("Machine: ", "Saved in ", run.getFileName().toString())
        .doesNotContain("WARNING", "\033");
    JsonNode description = new ObjectMapper().readTree(run.resolve("run.json").toFile());
    assertThat(description.fieldNames())
        .toIterable()
        .containsExactly(
            "formatVersion",
            "date",
            "machine",
            "jvmFlags",
            "build",
            "preset",
            "rounds",
            "baseline",
            "cases",
            "failures");
    assertThat(description.get("formatVersion").asInt()).isEqualTo(1);
    assertThat(description.at("/machine/cores").asInt()).isPositive();
    assertThat(description.at("/build/libraries/jmh").asText()).matches("[\\d.]+");
    JsonNode result =
        new ObjectMapper()
            .readTree(run.resolve("round-1/throughput.empty-1_millrace.json").toFile())
            .get(0);
    assertThat(result.get("forks").asInt()).isEqualTo(1);
    assertThat(result.get("jvmArgs")).isEqualTo(description.get("jvmFlags"));
    assertThat(FileUtils.listFiles(run.toFile(), null, true))
        .hasSize(3)
        .allSatisfy(
            file ->
                assertThat(file)
                    .content()
                    .doesNotContain(
                        JAVA_HOME, elsewhere.toString(), System.getProperty("benchmarks.jar")));
  }

  @Test
  @DisabledOnOs(value = OS.WINDOWS, disabledReason = "destroy() runs no shutdown hook there")
  void noArgumentsRunsQuickAndStoppingItLeavesNoJvm() throws Exception {
    Process jar = start();
    List<ProcessHandle> children = List.of();
    try {
      while (jar.isAlive() && children.size() < 2) {
        Thread.sleep(20);
        children = jar.descendants().toList();
      }
    } finally {
      jar.destroy();
    }
    jar.waitFor();

    assertThat(children).hasSizeGreaterThan(1);
    for (ProcessHandle child : children) {
      // A killed orphan can linger in the process table, but no longer has a command.
      while (child.info().command().isPresent()) {
        Thread.sleep(20);
      }
    }
    assertThat(output())
        .contains("Running quick", "rounds: 5", "Stopped. ")
        .doesNotContain("FAILED", "Exception");
    assertThat(new RunFolder(onlyRun()).description().failures()).isEmpty();
  }

  private Process start(String... arguments) throws IOException {
    ProcessBuilder builder =
        new ProcessBuilder(
            Path.of(JAVA_HOME, "bin", "java").toString(),
            "-jar",
            System.getProperty("benchmarks.jar"));
    builder.command().addAll(List.of(arguments));
    builder.environment().remove("JAVA_TOOL_OPTIONS");
    return builder
        .directory(elsewhere.toFile())
        .redirectErrorStream(true)
        .redirectOutput(elsewhere.resolve("log").toFile())
        .start();
  }

  private String output() throws IOException {
    return Files.readString(elsewhere.resolve("log"));
  }

  private Path onlyRun() throws IOException {
    try (Stream<Path> listing = Files.list(elsewhere.resolve("runs"))) {
      List<Path> runs = listing.toList();
      assertThat(runs).hasSize(1);
      return runs.get(0);
    }
  }
}
