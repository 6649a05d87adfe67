package dev.millrace.bench.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Checks that the released commands, options and names are still there. More may be added. */
@Timeout(120)
class ReleasedCommandLineIT {
  @Test
  void everyCommandAndOptionKeepsItsNamesAndArity() throws IOException {
    assertThat(CommandSyntax.lines()).containsAll(Released.lines("syntax.txt"));
  }

  @ParameterizedTest
  @MethodSource("commandLines")
  void aReleasedCommandLineStillParses(String line) {
    assertThatCode(() -> Main.commandLine().parseArgs(line.split(" "))).doesNotThrowAnyException();
  }

  @Test
  void everyCaseAndContenderIsStillListed(@TempDir Path folder) throws Exception {
    assertThat(Jar.run(folder, "list").exitedWith(0).lines())
        .map(line -> line.split(" ", 2)[0])
        .containsAll(Released.lines("cases-and-contenders.txt"));
  }

  /** In {@code compare}, a released run pairs with a new one by these names. */
  @Test
  void everyJmhBenchmarkKeepsItsName(@TempDir Path folder) throws Exception {
    assertThat(Jar.run(folder, "jmh -l").exitedWith(0).lines())
        .containsAll(Released.lines("jmh-benchmarks.txt"));
  }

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

  @Test
  void aReleasedBuildCanStillStartThisOne() throws IOException {
    for (String name : Released.lines("against-entry-points.txt")) {
      assertThatCode(() -> Class.forName(name).getMethod("main", String[].class))
          .doesNotThrowAnyException();
    }
  }

  static List<String> commandLines() throws IOException {
    return Released.lines("command-lines.txt");
  }
}
