package dev.millrace.bench.workload;

import dev.millrace.bench.contender.Ability;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;
import org.openjdk.jmh.infra.BenchmarkParams;

/**
 * The first pool of a JVM. JMH has used the JDK's pool before any benchmark runs, so each shot has
 * a {@link ColdJvm} of its own, which starts off the clock.
 */
@Warmup(iterations = 1)
@Measurement(iterations = 5)
public class Cold extends SingleShotWorkload {
  /** A JVM that waits for its one shot. */
  @State(Scope.Benchmark)
  @SuppressWarnings("NullAway.Init") // JMH calls start first.
  public static class Waiting extends ContenderParameter {
    private Process jvm;

    /** Starts it, with this fork's flags. */
    @Setup(Level.Iteration)
    public void start(BenchmarkParams benchmark) throws IOException {
      List<String> command =
          new ArrayList<>(
              List.of(Path.of(System.getProperty("java.home"), "bin", "java").toString()));
      command.addAll(benchmark.getJvmArgs());
      command.addAll(
          List.of(
              "-cp",
              System.getProperty("java.class.path"),
              ColdJvm.class.getName(),
              contender,
              String.valueOf(Shape.of(benchmark).workers())));
      jvm = new ProcessBuilder(command).redirectErrorStream(true).start();
      awaitAnswer();
    }

    /** Charges the shot, and ends the JVM. */
    @TearDown(Level.Iteration)
    public void stop(Cost cost) throws IOException, InterruptedException {
      String[] used = ask().split(" ", 2);
      cost.record(new Usage(Long.parseLong(used[0]), Long.parseLong(used[1])), 1);
      jvm.waitFor();
    }

    private String ask() throws IOException {
      jvm.getOutputStream().write('\n');
      jvm.getOutputStream().flush();
      return awaitAnswer();
    }

    private String awaitAnswer() throws IOException {
      StringBuilder other = new StringBuilder();
      BufferedReader lines = jvm.inputReader();
      for (String line = lines.readLine(); line != null; line = lines.readLine()) {
        int mark = line.indexOf(ColdJvm.ANSWER);
        if (mark >= 0) {
          return line.substring(mark + ColdJvm.ANSWER.length());
        }
        other.append(line).append('\n');
      }
      throw new IOException("The cold JVM ended early:\n" + other);
    }
  }

  /** Has it make its pool and run its tasks. The time includes a line each way through a pipe. */
  @Benchmark
  @Case(
      id = "cold.first",
      order = 950,
      about = "From a new JVM's first constructor to the end of 4 tasks",
      needs = Ability.WORKERS,
      takes = Quantity.WORKERS,
      guests = "millrace-guide",
      millis = 3_400)
  public void first(Waiting waiting) throws IOException {
    waiting.ask();
  }
}
