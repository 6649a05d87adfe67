package dev.millrace.bench.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.io.FileUtils;

/** The files that record what was released. See {@code docs/releases.md}. */
final class Released {
  private static final Path FOLDER = Path.of("src/test/resources/released").toAbsolutePath();

  private Released() {}

  static Path file(String name) {
    return FOLDER.resolve(name);
  }

  /** Returns the lines of a list, without its comments. */
  static List<String> lines(String name) throws IOException {
    List<String> lines =
        Files.readAllLines(file(name)).stream()
            .filter(line -> !line.isBlank() && !line.startsWith("#"))
            .toList();
    assertThat(lines).as(name).isNotEmpty();
    return lines;
  }

  /** Copies a run folder of format 1 to a place where a test may change it. */
  static Path copyRun(String name, Path copy) throws IOException {
    FileUtils.copyDirectory(file("format-1").resolve(name).toFile(), copy.toFile());
    return copy;
  }

  /** Makes Millrace 3,600 times slower on one case, in a copy of the complete run. */
  static Path slowDown(Path run) throws IOException {
    for (String round : List.of("round-1", "round-2")) {
      Path fork = run.resolve(round).resolve("roundTrip.single_millrace.json");
      Files.writeString(fork, Files.readString(fork).replace("ops/s", "ops/hr"));
    }
    return run;
  }
}
