package dev.millrace.clients;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/** Runs a program on the present JDK, for tests that need an agent or a JVM's exit. */
final class ChildJvm {
  private ChildJvm() {}

  /** Writes the program's output to {@code log}, and fails if the program does not end in time. */
  static void run(List<String> arguments, Path folder, Path log, Duration limit)
      throws IOException, InterruptedException {
    ProcessBuilder java =
        new ProcessBuilder(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    java.command().addAll(arguments);
    Process child =
        java.directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile())
            .start();
    try {
      assertThat(child.waitFor(limit.toSeconds(), SECONDS)).as("it ended; see %s", log).isTrue();
    } finally {
      child.destroyForcibly();
    }
  }
}
