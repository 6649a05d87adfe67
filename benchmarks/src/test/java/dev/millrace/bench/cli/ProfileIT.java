package dev.millrace.bench.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(120)
@EnabledOnOs({OS.LINUX, OS.MAC})
@Tag("integration")
class ProfileIT {
  @ParameterizedTest
  @ValueSource(strings = {"async", "jfr"})
  void aProfileNamesThePoolsMethodsAndItsCosts(String profiler, @TempDir Path folder)
      throws Exception {
    Cli cli =
        Jar.run(
            folder, "profile submit --contender jdk-linked --profiler", profiler, "--out", "a, b");

    assertThat(cli.exitedWith(0).out())
        .containsPattern("\\d%  java.util.concurrent.LinkedBlockingQueue.\\w+")
        .containsPattern("Allocation +\\d")
        .containsPattern("Context switches +\\d");
    assertThat(folder.resolve("a, b/flame.html")).content().contains("<canvas", "submit.execute");
    assertThat(folder.resolve("a, b/profile.jfr")).isNotEmptyFile();
  }

  @Test
  void twoContendersStandSideBySide(@TempDir Path folder) throws Exception {
    Cli cli = Jar.run(folder, "profile throughput --contender millrace,jdk-linked --out out");

    assertThat(cli.exitedWith(0).out())
        .containsPattern("\\d+ s: sampling, \\d+%")
        .doesNotContain("\033")
        .containsPattern("- +[\\d.]+ .s +[\\d.]+%  java.util.concurrent.LinkedBlockingQueue")
        .containsPattern("% +- +-  dev.millrace.queue")
        .containsPattern("Elapsed +[\\d.]+ .s +[\\d.]+ .s");
    assertThat(folder.resolve("out/millrace/flame.html")).content().contains("on millrace");
    assertThat(folder.resolve("out/jdk-linked/flame.html")).content().contains("on jdk-linked");
  }

  @Test
  void soDoTwoBuilds(@TempDir Path folder) throws Exception {
    Cli cli = Jar.run(folder, "profile shutdown.idle --out out --against", Jar.PATH);

    assertThat(cli.exitedWith(0).lines()).contains("new old");
    assertThat(folder.resolve("out/new/profile.jfr")).isNotEmptyFile();
    assertThat(folder.resolve("out/old/flame.html")).content().contains("on millrace (old)");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          --contender jboss,jetty,tomcat          | two sides at most
          --contender jboss,jetty --against a.jar | two sides at most
          --contender jboss,jboss                 | names jboss twice
          --contender jboss,nobody                | Unknown contender 'nobody'
          --against a.jar                         | a.jar: no such file
          """)
  void badSidesAreRefusedBeforeAnythingIsWritten(
      String options, String message, @TempDir Path folder) throws Exception {
    Jar.run(folder, "profile submit " + options).wasRefused(message);

    assertThat(folder.resolve("profiles")).doesNotExist();
  }
}
