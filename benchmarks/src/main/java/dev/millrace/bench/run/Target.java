package dev.millrace.bench.run;

import dev.millrace.toolkit.BadFileException;
import dev.millrace.toolkit.TempFolder;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A build of the suite, and the JVM that runs it. Plug-ins are loaded only in that JVM, never in
 * the one that directs the run.
 *
 * @param java the launcher
 * @param suite {@code benchmarks.jar}, or the class path that stands for it
 * @param plugins users' jars
 * @param jvmArgs the flags that the user adds to each measured JVM
 */
public record Target(Path java, List<Path> suite, List<Path> plugins, List<String> jvmArgs) {
  /** The variables that would give a fork flags that its description does not show. */
  public static final List<String> HIDDEN_FLAGS =
      List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS");

  private static final Path OWN_JAVA = Path.of(System.getProperty("java.home"), "bin", "java");
  private static final List<Path> OWN_SUITE =
      Arrays.stream(System.getProperty("java.class.path").split(File.pathSeparator, -1))
          .map(entry -> Path.of(entry).toAbsolutePath())
          .toList();
  private static final int CATALOGUE_SECONDS = 60;

  /**
   * Returns this build.
   *
   * @param jvm a launcher or a JDK's home; null for this JVM's
   */
  public static Target own(@Nullable Path jvm, List<Path> plugins) throws IOException {
    Jars.requirePlugins(plugins);
    if (jvm != null && !Files.exists(jvm)) {
      throw new BadFileException(jvm, "no such file or folder");
    }
    Path java =
        jvm == null ? OWN_JAVA : Files.isDirectory(jvm) ? jvm.resolve("bin").resolve("java") : jvm;
    return new Target(
        java.toAbsolutePath(),
        OWN_SUITE,
        plugins.stream().map(Path::toAbsolutePath).toList(),
        List.of());
  }

  /** Returns this with the user's flags for the measured JVMs. */
  public Target withJvmArgs(List<String> jvmArgs) {
    return new Target(java, suite, plugins, jvmArgs);
  }

  /** Returns every flag of a measured JVM. */
  public List<String> forkFlags() {
    return ForkFlags.with(jvmArgs);
  }

  /** Returns those flags as a run records them, without local paths. */
  public List<String> recordedFlags() {
    return forkFlags().stream().map(LocalPaths::cut).toList();
  }

  /** Returns another {@code benchmarks.jar}, with the same JVM, flags and plug-ins. */
  public Target otherBuild(Path jar) throws IOException {
    Jars.requireSuite(jar);
    return new Target(java, List.of(jar.toAbsolutePath()), plugins, jvmArgs);
  }

  /** Finds out what this build offers, by asking a JVM that is started as the forks will be. */
  public Catalogue catalogue() throws IOException, InterruptedException {
    Catalogue catalogue = ask();
    if (!plugins.isEmpty() && suite.equals(OWN_SUITE) && !catalogue.hasPlugins()) {
      throw new BadFileException(
          plugins.get(0), "enters no pool and no workload: none of its benchmarks has a @Case");
    }
    return catalogue.with(
        catalogue
            .build()
            .with(
                plugins.stream().map(plugin -> plugin.getFileName().toString()).toList(),
                Jars.fingerprint(classPath())));
  }

  /** Returns the command that runs a class of the suite. */
  ProcessBuilder command(List<String> flags, Class<?> main, String... arguments) {
    List<String> command = new ArrayList<>(List.of(java.toString()));
    command.addAll(flags);
    command.add("-cp");
    command.add(
        classPath().stream().map(Path::toString).collect(Collectors.joining(File.pathSeparator)));
    command.add(main.getName());
    command.addAll(List.of(arguments));
    ProcessBuilder builder = new ProcessBuilder(command);
    HIDDEN_FLAGS.forEach(builder.environment()::remove);
    return builder;
  }

  private List<Path> classPath() {
    return Stream.concat(suite.stream(), plugins.stream()).toList();
  }

  private Catalogue ask() throws IOException, InterruptedException {
    try (TempFolder temp = new TempFolder()) {
      Path answer = temp.resolve("catalogue.json");
      // The forks' flags can change the cores and the heap, or stop the JVM from starting.
      List<String> flags = new ArrayList<>(forkFlags());
      flags.add("-XX:-AlwaysPreTouch");
      Process process =
          start(
              command(flags, Catalogue.class, answer.toString())
                  .redirectErrorStream(true)
                  .redirectOutput(temp.log().toFile()));
      boolean ended = process.waitFor(CATALOGUE_SECONDS, TimeUnit.SECONDS);
      Processes.kill(process);
      if (!ended || !Files.exists(answer)) {
        String cause =
            temp.readLog()
                .lines()
                .filter(line -> !line.isBlank() && !line.startsWith("WARNING:"))
                .limit(2)
                .map(String::strip)
                .collect(Collectors.joining(" "));
        throw new BadFileException(
            plugins.isEmpty() || !jvmArgs.isEmpty() ? java : plugins.get(0),
            "cannot run the suite"
                + (jvmArgs.isEmpty() ? ": " : " with those --jvm-args: ")
                + (cause.isEmpty() ? "it needs Java 17 or later" : cause));
      }
      return JsonFiles.read(
          answer, "a catalogue that this build knows", json -> json.readValueAs(Catalogue.class));
    }
  }

  private Process start(ProcessBuilder builder) throws BadFileException {
    try {
      return builder.start();
    } catch (IOException e) {
      throw new BadFileException(java, "not a program; --jvm takes a JDK's home or its bin/java");
    }
  }
}
