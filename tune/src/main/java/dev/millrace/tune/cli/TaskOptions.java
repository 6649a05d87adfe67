package dev.millrace.tune.cli;

import dev.millrace.toolkit.cli.Subcommand;
import dev.millrace.toolkit.cli.TimeConverter;
import dev.millrace.tune.DescribedJob;
import dev.millrace.tune.Job;
import dev.millrace.tune.UserJob;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of {@code tune} that say what a task does. */
final class TaskOptions {
  private static final int MAX_VARIATION = 5;

  @Option(
      names = "--cpu",
      paramLabel = "TIME",
      converter = TimeConverter.class,
      description = "A task's mean time on a core, such as 200us. Default: 0.")
  private @Nullable Duration cpu;

  @Option(
      names = "--blocking",
      paramLabel = "TIME",
      converter = TimeConverter.class,
      description = "Its mean time spent waiting, such as 5ms. Default: 0.")
  private @Nullable Duration blocking;

  @Option(
      names = "--variation",
      paramLabel = "N",
      description = "The standard deviation of its time, over the mean: 0 to 5. Default: 0.")
  private @Nullable Double variation;

  @Option(
      names = "--task",
      paramLabel = "CLASS",
      description =
          "In place of those three, run and measure this Runnable or Callable. All threads share"
              + " one instance, and it really runs, many thousands of times.")
  private @Nullable String task;

  @Option(
      names = {"--class-path", "-cp"},
      paramLabel = "PATH",
      description = "Where that class and its libraries are, as for java. Default: this folder.")
  private @Nullable String classPath;

  /** Whether the task can have anything downstream. */
  boolean mayBlock() {
    return task != null || (blocking != null && !blocking.isZero());
  }

  /** Returns the job, giving a user's class so long to set itself up. */
  Job job(Subcommand command, long nanos) throws IOException, InterruptedException {
    if (task != null) {
      if (cpu != null || blocking != null || variation != null) {
        throw command.badInput(
            "--task is measured, so it takes no --cpu, --blocking or --variation");
      }
      return UserJob.load(task, entries(command), nanos);
    }
    if (classPath != null) {
      throw command.badInput("--class-path needs --task");
    }
    return new DescribedJob(
        cpu == null ? 0 : cpu.toNanos(),
        blocking == null ? 0 : blocking.toNanos(),
        variation == null ? 0 : command.within("--variation", variation, 0, MAX_VARIATION));
  }

  private List<Path> entries(Subcommand command) throws IOException {
    List<Path> entries = new ArrayList<>();
    for (String entry : Objects.requireNonNullElse(classPath, ".").split(File.pathSeparator, -1)) {
      boolean everyJar = entry.endsWith("*");
      Path path = Path.of(everyJar ? entry.substring(0, entry.length() - 1) : entry);
      if (!(everyJar ? Files.isDirectory(path) : Files.exists(path))) {
        throw command.badInput("--class-path " + entry + ": no such file or folder");
      }
      if (everyJar) {
        try (Stream<Path> files = Files.list(path)) {
          files
              .filter(file -> file.toString().matches("(?is).*\\.jar"))
              .sorted()
              .forEach(entries::add);
        }
      } else {
        entries.add(path);
      }
    }
    return entries;
  }
}
