package dev.millrace.bench.workload;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/**
 * Another process that wants every core, as on a busy server. It sleeps outside {@link #during}, so
 * neither another fork's turn nor the check for a busy machine meets it. {@link UsageMeter} reads
 * only this JVM, so no pool is charged for it.
 */
@State(Scope.Benchmark)
@SuppressWarnings("NullAway.Init") // JMH calls start first.
public class BusyCores {
  /** A user's flags are for the forks, and may clash with those of this small JVM. */
  private static final List<String> FLAG_VARIABLES =
      List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS");

  private Process jvm;

  /** Starts the process, and waits until it has obeyed once. */
  @Setup
  public void start() throws IOException {
    ProcessBuilder builder =
        new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-Xmx32m",
            "-XX:+UseSerialGC",
            "-XX:TieredStopAtLevel=1",
            "-cp",
            System.getProperty("java.class.path"),
            BusyJvm.class.getName(),
            String.valueOf(StandardSpec.CORES));
    builder.environment().keySet().removeAll(FLAG_VARIABLES);
    jvm = builder.redirectErrorStream(true).start();
    during(() -> {});
  }

  /** Ends the process as this JVM's death would, and waits until it is gone. */
  @TearDown
  public void stop() throws IOException, InterruptedException {
    jvm.getOutputStream().close();
    jvm.waitFor();
  }

  /** Keeps the cores busy from before the action starts until it has ended. */
  void during(Runnable action) throws IOException {
    toggle();
    try {
      action.run();
    } finally {
      toggle();
    }
  }

  ProcessHandle process() {
    return jvm.toHandle();
  }

  private void toggle() throws IOException {
    jvm.getOutputStream().write('\n');
    jvm.getOutputStream().flush();
    StringBuilder other = new StringBuilder();
    for (int next = read(); next != BusyJvm.ANSWER; next = read()) {
      if (next < 0) {
        throw new IOException("The JVM that keeps the cores busy ended early:\n" + other);
      }
      other.append((char) next);
    }
  }

  private int read() throws IOException {
    return jvm.getInputStream().read();
  }
}
