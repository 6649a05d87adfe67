package dev.millrace.clients;

import static org.assertj.core.api.Assertions.assertThat;

import com.alibaba.ttl.TtlRunnable;
import dev.millrace.agents.UnderAgents;
import io.opentelemetry.javaagent.OpenTelemetryAgent;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs {@link UnderAgents} with real Java agents, in JVMs of their own. */
@Tag("integration")
class AgentsIT {
  private static final List<String> NO_EXPORT =
      Stream.of(
              "traces.exporter=none",
              "metrics.exporter=none",
              "logs.exporter=none",
              "resource.providers.aws.enabled=false",
              "resource.providers.gcp.enabled=false",
              "resource.providers.azure.enabled=false",
              "javaagent.logging=none")
          .map(setting -> "-Dotel." + setting)
          .toList();

  @TempDir private Path folder;

  @Test
  void transmittableThreadLocal() throws Exception {
    check("ttl", agent(TtlRunnable.class));
  }

  @Test
  void transmittableThreadLocalWithInheritanceOff() throws Exception {
    check("ttl", agent(TtlRunnable.class) + "=ttl.agent.disable.inheritable.for.thread.pool:true");
  }

  @Test
  void openTelemetry() throws Exception {
    check("otel", agent(OpenTelemetryAgent.class));
  }

  @Test
  void openTelemetryThatIsToldOfOurClasses() throws Exception {
    check(
        "otel",
        agent(OpenTelemetryAgent.class),
        "-Dotel.instrumentation.executors.include=dev.millrace.MillraceExecutor,dev.millrace.MillraceScheduler");
  }

  @Test
  void both() throws Exception {
    check("ttl,otel", agent(TtlRunnable.class), agent(OpenTelemetryAgent.class));
  }

  private static String agent(Class<?> inJar) throws URISyntaxException {
    return "-javaagent:"
        + Path.of(inJar.getProtectionDomain().getCodeSource().getLocation().toURI());
  }

  private void check(String contexts, String... flags) throws Exception {
    List<String> arguments = new ArrayList<>(NO_EXPORT);
    arguments.addAll(List.of(flags));
    arguments.addAll(
        List.of(
            "-XX:TieredStopAtLevel=1",
            "-Dcontexts=" + contexts,
            "-cp",
            System.getProperty("java.class.path"),
            UnderAgents.class.getName()));
    Path log = folder.resolve("log.txt");
    ChildJvm.run(arguments, folder, log, Duration.ofMinutes(3));

    assertThat(Files.readString(log)).contains(UnderAgents.ALL_HOLD);
  }
}
