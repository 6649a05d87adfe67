package dev.millrace.clients;

import static java.util.concurrent.TimeUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.alibaba.ttl.TtlRunnable;
import io.opentelemetry.javaagent.OpenTelemetryAgent;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.util.FileSystemUtils;

/**
 * Runs the application in {@code src/test/differential} with the starter's jar and without it, and
 * requires the same facts of both. A few are also checked for their value, to show that the
 * comparison is of something.
 */
@Tag("integration")
@ParameterizedClass(name = "Boot {0}")
@CsvSource({
  "3.5.16, spring-boot-actuator-autoconfigure",
  "4.2.0, spring-boot-micrometer-tracing-brave"
})
class StarterDifferentialIT {
  private static final Path JAVA = Path.of(System.getProperty("java.home"), "bin", "java");
  private static final String SET_UP = "set-up, ";

  @TempDir static Path folder;
  private static Path project;
  private static List<String> classPath;

  @Parameter(0)
  String boot;

  @Parameter(1)
  String moduleWithTracing;

  @BeforeParameterizedClassInvocation
  static void build(String boot, String moduleWithTracing) throws Exception {
    Path scratch = Files.createDirectory(folder.resolve(boot));
    project = scratch.resolve("office");
    FileSystemUtils.copyRecursively(Path.of("src/test/differential"), project);
    ChildMaven.run(
        project,
        scratch,
        "-Dboot.version=" + boot,
        "-Dboot.tracing=" + moduleWithTracing,
        "-Dmillrace.version=" + ChildMaven.VERSION,
        "-Dmdep.outputFile=libraries.txt",
        "compile",
        "dependency:build-classpath");
    String libraries = Files.readString(project.resolve("libraries.txt"));
    classPath =
        List.of(("target/classes" + File.pathSeparator + libraries).split(File.pathSeparator));
  }

  @Test
  void tasksAreAcceptedRunAndClosedAlike() throws Exception {
    assertThat(compare(JAVA, List.of(), "identity", "admission", "customizing", "closing"))
        .contains(
            SET_UP + "the pool: dev.millrace.spring.MillraceTaskExecutor$Pool",
            "bob, /tasks: user=bob mdc=bob trace=bob ttl=bob otel=null",
            "alice, /session: alice",
            "by default, accepted: 15000",
            "a task that its caller runs: [first]",
            "by default, executor, running: interrupted",
            "awaiting, executor, flush: ran");
  }

  @Test
  void underTransmittableThreadLocalsAgent() throws Exception {
    assertThat(compare(JAVA, List.of(agent(TtlRunnable.class)), "identity"))
        .contains("bob, @Async: user=null mdc=null trace=null ttl=bob otel=null");
  }

  @Test
  void underOpenTelemetrysAgent() throws Exception {
    List<String> flags = new ArrayList<>(List.of(agent(OpenTelemetryAgent.class)));
    for (String signal : List.of("traces", "metrics", "logs")) {
      flags.add("-Dotel." + signal + ".exporter=none");
    }
    for (String cloud : List.of("aws", "gcp", "azure")) {
      flags.add("-Dotel.resource.providers." + cloud + ".enabled=false");
    }

    assertThat(compare(JAVA, flags, "identity"))
        .anyMatch(fact -> fact.matches("bob, execute: user=null .* otel=bob"));
  }

  @Test
  void onVirtualThreads() throws Exception {
    assumeTrue(
        !ExampleShop.NEWEST_JAVA.equals(JAVA) || Runtime.version().feature() >= 21,
        "JAVA25_HOME names a JDK with virtual threads");

    assertThat(
            compare(
                ExampleShop.NEWEST_JAVA,
                List.of("-Dspring.threads.virtual.enabled=true"),
                "identity"))
        .noneMatch(fact -> fact.startsWith(SET_UP + "the pool"))
        .contains("alice, /session: alice");
  }

  private static String agent(Class<?> type) throws Exception {
    return "-javaagent:"
        + Path.of(type.getProtectionDomain().getCodeSource().getLocation().toURI());
  }

  /** Returns the facts with the starter. */
  private static List<String> compare(Path java, List<String> flags, String... topics)
      throws Exception {
    List<String> withoutStarter =
        classPath.stream().filter(jar -> !jar.contains("millrace-spring-boot-starter")).toList();
    try (Run plain = new Run(java, flags, withoutStarter, topics);
        Run started = new Run(java, flags, classPath, topics)) {
      List<String> expected = plain.facts();
      List<String> actual = started.facts();
      assertThat(expected).contains(SET_UP + "the starter: false");
      assertThat(actual).contains(SET_UP + "the starter: true");
      assertThat(actual)
          .filteredOn(fact -> !fact.startsWith(SET_UP))
          .containsExactlyElementsOf(
              expected.stream().filter(fact -> !fact.startsWith(SET_UP)).toList());
      return actual;
    }
  }

  /** The application, in a JVM of its own. */
  private static final class Run implements AutoCloseable {
    private final Path facts = Files.createTempFile(project, "facts", ".txt");
    private final Path log = Files.createTempFile(project, "log", ".txt");
    private final Process process;

    Run(Path java, List<String> flags, List<String> jars, String... topics) throws IOException {
      ProcessBuilder command =
          new ProcessBuilder(java.toString(), "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC");
      command.command().addAll(flags);
      command
          .command()
          .addAll(
              List.of(
                  "-cp", String.join(File.pathSeparator, jars), "office.Office", facts.toString()));
      command.command().addAll(List.of(topics));
      process =
          command
              .directory(project.toFile())
              .redirectErrorStream(true)
              .redirectOutput(log.toFile())
              .start();
    }

    List<String> facts() throws IOException, InterruptedException {
      process.waitFor(10, MINUTES);
      List<String> lines = Files.readAllLines(facts);
      assertThat(lines).as("%s", Files.readString(log)).contains("the end: reached");
      return lines;
    }

    @Override
    public void close() {
      process.destroyForcibly().onExit().join();
    }
  }
}
