package dev.millrace.clients;

import static java.util.concurrent.TimeUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.jar.JarFile;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Builds another Maven project with the README's snippet, and runs it with nothing but our jar. */
@Tag("integration")
class DependencyIT {
  private static final String VERSION = System.getProperty("millrace.version");
  private static final Path ROOT = Path.of("..", "..").toAbsolutePath();
  private static final Path JAR = ROOT.resolve("impl/target/millrace-" + VERSION + ".jar");

  @TempDir private Path folder;

  @Test
  void itRunsOnTheClassPathAndOnTheModulePath() throws Exception {
    Path project =
        Files.createDirectories(folder.resolve("project/src/main/java/shop"))
            .resolve("../../../..")
            .normalize();
    Path fixture = Path.of("src/test/consumer");
    Matcher snippet =
        Pattern.compile("```xml(.*?)```", Pattern.DOTALL)
            .matcher(Files.readString(ROOT.resolve("README.md")));
    assertThat(snippet.find()).isTrue();
    Files.writeString(
        project.resolve("pom.xml"),
        Files.readString(fixture.resolve("pom.xml")).replace("<!-- README -->", snippet.group(1)));
    Files.copy(
        fixture.resolve("module-info.java"), project.resolve("src/main/java/module-info.java"));
    Files.copy(fixture.resolve("Shop.java"), project.resolve("src/main/java/shop/Shop.java"));

    compile(project);

    String path = project.resolve("target/classes") + File.pathSeparator + JAR;
    assertThat(run("-cp", path, "shop.Shop"))
        .containsExactly("42 on shop-1, in module null; 1 completed");
    assertThat(run("-p", path, "-m", "shop/shop.Shop"))
        .containsExactly("42 on shop-1, in module dev.millrace; 1 completed");
  }

  @ParameterizedTest
  @CsvSource({
    "sources, dev/millrace/MillraceExecutor.java",
    "javadoc, dev.millrace/dev/millrace/MillraceExecutor.html"
  })
  void itComesWithItsSourcesAndJavadoc(String classifier, String entry) throws IOException {
    try (JarFile jar =
        new JarFile(
            JAR.resolveSibling("millrace-" + VERSION + "-" + classifier + ".jar").toFile())) {
      assertThat(jar.getEntry(entry)).isNotNull();
    }
  }

  private void compile(Path project) throws Exception {
    Path log = folder.resolve("maven.txt");
    ProcessBuilder maven =
        new ProcessBuilder(
                Path.of(System.getProperty("maven.home"), "bin", "mvn").toString(),
                "-B",
                "-o",
                "-Dmaven.repo.local=" + repository(),
                "compile")
            .directory(project.toFile())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile());
    maven.environment().put("JAVA_HOME", System.getProperty("java.home"));
    Process process = maven.start();
    try {
      assertThat(process.waitFor(3, MINUTES) && process.exitValue() == 0)
          .as(Files.readString(log))
          .isTrue();
    } finally {
      process.destroyForcibly();
    }
  }

  /**
   * Holds this build of Millrace, and borrows the rest, so that nothing is installed in the user's
   * own.
   */
  private Path repository() throws IOException {
    Path repository = Files.createDirectory(folder.resolve("repository"));
    try (Stream<Path> groups = Files.list(Path.of(System.getProperty("maven.repository")))) {
      for (Path group : groups.filter(each -> !each.endsWith("dev")).toList()) {
        Files.createSymbolicLink(repository.resolve(group.getFileName()), group);
      }
    }
    install(repository, "millrace", ".jar", JAR);
    install(repository, "millrace", ".pom", ROOT.resolve("impl/pom.xml"));
    install(repository, "millrace-parent", ".pom", ROOT.resolve("pom.xml"));
    return repository;
  }

  private static void install(Path repository, String artifact, String ending, Path file)
      throws IOException {
    Path home =
        Files.createDirectories(repository.resolve("dev/millrace/" + artifact + "/" + VERSION));
    Files.copy(file, home.resolve(artifact + "-" + VERSION + ending));
  }

  private List<String> run(String... arguments) throws Exception {
    ChildJvm.run(List.of(arguments), folder, folder.resolve("log.txt"), Duration.ofMinutes(1));
    return Files.readAllLines(folder.resolve("log.txt"));
  }
}
