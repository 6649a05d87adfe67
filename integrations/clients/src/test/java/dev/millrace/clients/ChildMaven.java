package dev.millrace.clients;

import static java.util.concurrent.TimeUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Builds a project outside the checkout, as if this build of Millrace had been installed. */
final class ChildMaven {
  static final String VERSION = System.getProperty("millrace.version");
  static final Path ROOT = Path.of("..", "..").toAbsolutePath();

  private static final Map<String, String> MODULES =
      Map.of(
          "millrace",
          "impl",
          "millrace-control",
          "integrations/control",
          "millrace-spring-boot-starter",
          "integrations/spring-boot-starter");

  private ChildMaven() {}

  /** Keeps its repository and its log in {@code scratch}, and fails unless the build passes. */
  static void run(Path project, Path scratch, String... arguments)
      throws IOException, InterruptedException {
    Path log = scratch.resolve("maven.txt");
    ProcessBuilder maven =
        new ProcessBuilder(
                Path.of(System.getProperty("maven.home"), "bin", "mvn").toString(),
                "-B",
                "--no-transfer-progress",
                "-Dmaven.repo.local=" + repository(scratch))
            .directory(project.toFile())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile());
    maven.command().addAll(List.of(arguments));
    maven.environment().put("JAVA_HOME", System.getProperty("java.home"));
    Process process = maven.start();
    try {
      boolean passed = process.waitFor(10, MINUTES) && process.exitValue() == 0;
      assertThat(passed).as("%s", Files.readString(log)).isTrue();
    } finally {
      process.destroyForcibly();
    }
  }

  /**
   * Holds this build of Millrace, and borrows the rest, so that ours is not installed in the user's
   * own.
   */
  private static Path repository(Path scratch) throws IOException {
    Path repository = Files.createDirectory(scratch.resolve("repository"));
    try (Stream<Path> groups = Files.list(Path.of(System.getProperty("maven.repository")))) {
      for (Path group : groups.filter(each -> !each.endsWith("dev")).toList()) {
        Files.createSymbolicLink(repository.resolve(group.getFileName()), group);
      }
    }
    install(repository, "millrace-parent", ".pom", ROOT.resolve("pom.xml"));
    for (String artifact : MODULES.keySet()) {
      Path module = ROOT.resolve(MODULES.get(artifact));
      install(repository, artifact, ".pom", module.resolve("pom.xml"));
      install(
          repository,
          artifact,
          ".jar",
          module.resolve("target/" + artifact + "-" + VERSION + ".jar"));
    }
    return repository;
  }

  private static void install(Path repository, String artifact, String ending, Path file)
      throws IOException {
    Path home =
        Files.createDirectories(repository.resolve("dev/millrace/" + artifact + "/" + VERSION));
    Files.copy(file, home.resolve(artifact + "-" + VERSION + ending));
  }
}
