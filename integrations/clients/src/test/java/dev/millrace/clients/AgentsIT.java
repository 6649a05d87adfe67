package dev.millrace.clients;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import com.alibaba.ttl.TransmittableThreadLocal;
import com.alibaba.ttl.TtlRunnable;
import com.alibaba.ttl.threadpool.TtlExecutors;
import dev.millrace.MillraceExecutor;
import dev.millrace.MillraceExecutors;
import dev.millrace.MillraceQueue;
import dev.millrace.MillraceScheduler;
import io.opentelemetry.api.GlobalOpenTelemetry;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.context.Scope;
import io.opentelemetry.javaagent.OpenTelemetryAgent;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Java agents, in JVMs of their own: the set-ups that work, and the traps that the docs warn of.
 */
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
  void openTelemetryTracesEverythingOnceItIsToldOfBothClasses() throws Exception {
    assertThat(
            run(
                OpenTelemetryAgent.class,
                Traced.class,
                "-Dotel.instrumentation.executors.include=dev.millrace.MillraceExecutor,dev.millrace.MillraceScheduler"))
        .contains(
            "execute: true",
            "submit: true",
            "schedule: true",
            "the JDK's pool over our queue: true");
  }

  @Test
  void withoutThatItMissesExecute() throws Exception {
    assertThat(run(OpenTelemetryAgent.class, Traced.class))
        .contains("execute: false", "submit: true", "the JDK's pool over our queue: true");
  }

  @Test
  void transmittableThreadLocalNeedsEachTaskWrapped() throws Exception {
    assertThat(run(TtlRunnable.class, Transmitted.class))
        .contains(
            "plain: first",
            "TtlExecutors: first",
            "decorated: second",
            "scheduler, decorated: second",
            "the JDK's pool over our queue: second");
  }

  private List<String> run(Class<?> agent, Class<?> main, String... flags) throws Exception {
    List<String> arguments = new ArrayList<>(NO_EXPORT);
    arguments.add(
        "-javaagent:" + Path.of(agent.getProtectionDomain().getCodeSource().getLocation().toURI()));
    arguments.addAll(List.of(flags));
    arguments.addAll(
        List.of(
            "-XX:TieredStopAtLevel=1",
            "-cp",
            System.getProperty("java.class.path"),
            main.getName()));
    ChildJvm.run(arguments, folder, folder.resolve("log.txt"), Duration.ofMinutes(2));
    return Files.readAllLines(folder.resolve("log.txt"));
  }

  private static <T> T seenBy(Executor pool, Supplier<T> read) {
    CompletableFuture<T> seen = new CompletableFuture<>();
    pool.execute(() -> seen.complete(read.get()));
    return seen.join();
  }

  private static ExecutorService jdkPool() {
    return new ThreadPoolExecutor(1, 1, 0, SECONDS, new MillraceQueue<>(10));
  }

  @SuppressWarnings({"FutureReturnValueIgnored", "try"})
  static final class Traced {
    private Traced() {}

    public static void main(String[] args) {
      ExecutorService pool = MillraceExecutors.fixed("traced", 1, 10);
      ScheduledExecutorService scheduler = new MillraceScheduler(1);
      Span span = GlobalOpenTelemetry.getTracer("test").spanBuilder("request").startSpan();
      Supplier<Boolean> inSpan =
          () ->
              span.getSpanContext().isValid()
                  && Span.current().getSpanContext().equals(span.getSpanContext());
      try (Scope unused = span.makeCurrent()) {
        System.out.println("execute: " + seenBy(pool, inSpan));
        System.out.println("submit: " + seenBy(pool::submit, inSpan));
        System.out.println(
            "schedule: " + seenBy(task -> scheduler.schedule(task, 1, MILLISECONDS), inSpan));
        System.out.println("the JDK's pool over our queue: " + seenBy(jdkPool(), inSpan));
      }
      System.exit(0);
    }
  }

  static final class Transmitted {
    private static final ThreadLocal<String> REQUEST = new TransmittableThreadLocal<>();

    private Transmitted() {}

    public static void main(String[] args) {
      UnaryOperator<Runnable> wrap = task -> TtlRunnable.get(task, false, true);
      show("plain", new MillraceExecutor(1, 1, 0, SECONDS, new MillraceQueue<>(10)));
      show(
          "TtlExecutors",
          TtlExecutors.getTtlExecutor(
              new MillraceExecutor(1, 1, 0, SECONDS, new MillraceQueue<>(10))));
      show(
          "decorated",
          MillraceExecutor.builder("p").threads(1, 1).queueCapacity(10).decorator(wrap).build());
      show(
          "scheduler, decorated",
          MillraceScheduler.builder("p").threads(1).queueCapacity(10).decorator(wrap).build());
      show("the JDK's pool over our queue", jdkPool());
      System.exit(0);
    }

    /** Prints what the second request's task sees, on a thread that the first one started. */
    private static void show(String name, Executor pool) {
      REQUEST.set("first");
      seenBy(pool, REQUEST::get);
      REQUEST.set("second");
      System.out.println(name + ": " + seenBy(pool, REQUEST::get));
    }
  }
}
