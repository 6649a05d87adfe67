package dev.millrace.bench.run;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.errorprone.annotations.concurrent.GuardedBy;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.apache.commons.io.FileUtils;
import org.jspecify.annotations.Nullable;

/**
 * Runs JMH in a child process, once for each fork. That lets a hung pool be killed, and keeps JMH's
 * output, and the JVM's warnings about it, off the console.
 */
final class ForkLauncher implements AutoCloseable {
  private static final ObjectMapper JSON = new ObjectMapper();

  /** These would give a fork flags that its description does not show. */
  private static final List<String> HIDDEN_FLAGS =
      List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS");

  private final Preset preset;
  private final Duration timeout;
  private final Path scratch;

  @GuardedBy("this")
  private @Nullable Process child;

  @GuardedBy("this")
  private boolean closed;

  ForkLauncher(Preset preset, Duration timeout) throws IOException {
    this.preset = preset;
    this.timeout = timeout;
    scratch = Files.createTempDirectory("millrace-bench");
  }

  /**
   * Returns JMH's result for the fork.
   *
   * @throws InterruptedException also if the launcher is closed meanwhile
   */
  ObjectNode measure(Fork fork) throws IOException, InterruptedException, ForkFailedException {
    Process process = start(fork);
    boolean ended = process.waitFor(timeout.toMillis(), TimeUnit.MILLISECONDS);
    return collect(process, ended);
  }

  /** Kills whatever is running and refuses further forks. Any thread may call it. */
  @Override
  public synchronized void close() {
    closed = true;
    if (child != null) {
      kill(child);
    }
    FileUtils.deleteQuietly(scratch.toFile());
  }

  private synchronized Process start(Fork fork) throws IOException, InterruptedException {
    requireOpen();
    FileUtils.cleanDirectory(scratch.toFile());
    ProcessBuilder builder =
        new ProcessBuilder(JmhCommand.of(preset, fork, scratch, resultFile()))
            .redirectErrorStream(true)
            .redirectOutput(outputFile().toFile());
    HIDDEN_FLAGS.forEach(builder.environment()::remove);
    child = builder.start();
    return child;
  }

  private synchronized ObjectNode collect(Process process, boolean ended)
      throws IOException, InterruptedException, ForkFailedException {
    requireOpen();
    if (!ended) {
      kill(process);
      throw failure("timed out after " + timeout.toSeconds() + " s");
    }
    if (process.exitValue() != 0) {
      throw failure("JMH exited with code " + process.exitValue());
    }
    if (JSON.readTree(resultFile().toFile()).path(0) instanceof ObjectNode result) {
      return result;
    }
    throw failure("JMH gave no result");
  }

  @GuardedBy("this")
  private void requireOpen() throws InterruptedException {
    if (closed) {
      throw new InterruptedException();
    }
  }

  private ForkFailedException failure(String reason) throws IOException {
    return new ForkFailedException(
        reason, new String(Files.readAllBytes(outputFile()), Charset.defaultCharset()));
  }

  private Path resultFile() {
    return scratch.resolve("result.json");
  }

  private Path outputFile() {
    return scratch.resolve("output.txt");
  }

  private static void kill(Process process) {
    // Listed first, because orphans are nobody's descendants. A JVM that JMH starts in between
    // finds no JMH to connect to, and exits.
    List<ProcessHandle> descendants = process.descendants().toList();
    descendants.forEach(ProcessHandle::destroyForcibly);
    process.destroyForcibly().onExit().join();
  }
}
