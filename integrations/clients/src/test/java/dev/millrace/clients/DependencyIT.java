package dev.millrace.clients;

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
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Builds another Maven project with the README's snippet, and runs it with nothing but our jar. */
@Tag("integration")
class DependencyIT {
  private static final String VERSION = ChildMaven.VERSION;
  private static final Path ROOT = ChildMaven.ROOT;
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

    ChildMaven.run(project, folder, "-o", "compile");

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

  private List<String> run(String... arguments) throws Exception {
    ChildJvm.run(List.of(arguments), folder, folder.resolve("log.txt"), Duration.ofMinutes(1));
    return Files.readAllLines(folder.resolve("log.txt"));
  }
}
