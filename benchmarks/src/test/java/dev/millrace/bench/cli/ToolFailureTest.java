package dev.millrace.bench.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.bench.result.JmhJson;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import picocli.CommandLine;
import picocli.CommandLine.ExecutionException;

class ToolFailureTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "run",
        "list",
        "compare a b",
        "report a --out b",
        "profile idle",
        "tune --rate 1 --p99 1s",
        "jmh"
      })
  void noFailureOfAnyCommandLooksLikeAVerdict(String command) {
    assertThat(
            failing(
                    command,
                    () -> {
                      throw new IllegalStateException("a bug");
                    })
                .exitedWith(4)
                .err())
        .contains("unexpected failure", "IllegalStateException: a bug");
    assertThat(
            failing(
                    command,
                    () -> {
                      throw new StackOverflowError();
                    })
                .exitedWith(4)
                .err())
        .contains("unexpected failure", "StackOverflowError");
    assertThat(
            failing(
                    command,
                    () -> {
                      throw new OutOfMemoryError("Java heap space");
                    })
                .exitedWith(4)
                .err())
        .hasLineCount(1)
        .contains("Java heap space", "-Xmx");
  }

  @Test
  void aFailureToReadOrWriteIsNoRegression() {
    assertThat(
            failing(
                    "compare a b",
                    () -> {
                      throw new IOException("Input/output error");
                    })
                .exitedWith(4)
                .err())
        .isEqualToIgnoringNewLines("Stopped: Input/output error");
  }

  @Test
  void aFailureOutsideAnyCommandHasTheSameCode() {
    CommandLine main =
        Main.commandLine()
            .setExecutionStrategy(
                parsed -> {
                  throw new IllegalStateException("a bug");
                });

    assertThat(Cli.runOn(main, "list").exitedWith(4).err()).contains("a bug");
  }

  @Test
  void aReportThatCannotBeSavedKeepsItsOwnCode(@TempDir Path folder) throws IOException {
    Path input = JmhJson.write(folder.resolve("in.json"), JmhJson.result("a", "ns/op", 1));
    Path file = Files.createFile(folder.resolve("file"));

    assertThat(Cli.run("report", input, "--out", file.resolve("report")).exitedWith(1).err())
        .startsWith("Stopped: ");
  }

  /** Runs the body in place of the command, and hands on its failure as picocli does. */
  private static Cli failing(String command, Callable<Integer> body) {
    CommandLine main = Main.commandLine();
    main.setExecutionStrategy(
        parsed -> {
          try {
            return body.call();
          } catch (Exception e) {
            var commands = parsed.asCommandLineList();
            throw new ExecutionException(commands.get(commands.size() - 1), "Failed", e);
          }
        });
    return Cli.runOn(main, (Object[]) (command.isEmpty() ? new String[0] : command.split(" ")));
  }
}
