package dev.millrace.bench.run;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.millrace.bench.workload.WaitLog;
import dev.millrace.bench.workload.service.TimelineLog;
import dev.millrace.toolkit.TempFolder;
import java.io.IOException;
import java.io.Writer;
import java.lang.ProcessBuilder.Redirect;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * Has a {@link JmhHost} measure forks, one at a time. A child process can be killed when a pool
 * hangs, and keeps JMH's output, and the JVM's warnings about it, off the console.
 */
public final class ForkLauncher implements AutoCloseable {
  /** Ctrl-C reaches the children too, and may kill one before {@link #close} is called here. */
  private static final long SIGNAL_GRACE_MILLIS = 500;

  private final Target target;
  private final Duration timeout;
  private final TempFolder temp = new TempFolder();
  private final Path resultFile = temp.resolve("result.json");
  private final Path waitLogFile = temp.resolve("waits.hlog");
  private final Path timelineFile = temp.resolve("timeline.json");
  private final Path outputFile = temp.resolve("jmh.txt");
  private final CountDownLatch closed = new CountDownLatch(1);

  @GuardedBy("this")
  private @Nullable Process host;

  /** Whether the host answered the last request. The thread that makes requests uses it. */
  private FutureTask<Boolean> answered = new FutureTask<>(() -> false);

  /** Makes a launcher that takes a fork for hung after so long. */
  public ForkLauncher(Target target, Duration timeout) throws IOException {
    this.target = target;
    this.timeout = timeout;
  }

  /**
   * Measures a fork, with these options for JMH.
   *
   * @throws InterruptedException also if the launcher is closed meanwhile
   */
  public Measurement measure(Fork fork, List<String> options)
      throws IOException, InterruptedException, ForkFailedException {
    start(fork, options);
    return await(timeout);
  }

  Duration timeout() {
    return timeout;
  }

  void start(Fork fork, List<String> options) throws IOException, InterruptedException {
    Process process = request(JmhArguments.of(fork, options, target.forkFlags()));
    answered =
        new FutureTask<>(
            () ->
                process.inputReader(StandardCharsets.UTF_8).lines().anyMatch(JmhHost.DONE::equals));
    new Thread(answered, "jmh-answer").start();
  }

  boolean hasEnded() {
    return answered.isDone();
  }

  /** Waits for the fork that was started, for what is left of its time. */
  Measurement await(Duration left) throws IOException, InterruptedException, ForkFailedException {
    try {
      if (answered.get(left.toNanos(), TimeUnit.NANOSECONDS)) {
        return collect();
      }
    } catch (TimeoutException e) {
      throw failure("timed out after " + timeout.toSeconds() + " s");
    } catch (ExecutionException pipeClosed) {
      // The host is gone, just as if its output had ended.
    }
    if (closed.await(SIGNAL_GRACE_MILLIS, TimeUnit.MILLISECONDS)) {
      throw new InterruptedException();
    }
    throw failure("threw, or its JVM died");
  }

  /** Returns a place where a fork may write, which lasts until this is closed. */
  public Path tempFile(String name) {
    return temp.resolve(name);
  }

  /** Kills whatever is running and refuses further forks. Any thread may call it. */
  @Override
  public synchronized void close() {
    closed.countDown();
    killHost();
    temp.close();
  }

  private synchronized Process request(List<String> arguments)
      throws IOException, InterruptedException {
    requireOpen();
    for (Path file : List.of(resultFile, waitLogFile, timelineFile, outputFile)) {
      Files.deleteIfExists(file);
    }
    Files.writeString(temp.log(), "");
    if (host == null || !host.isAlive()) {
      host = startHost();
    }
    List<String> all = new ArrayList<>(arguments);
    all.addAll(List.of("-rf", "json", "-rff", resultFile.toString(), "-o", outputFile.toString()));
    Writer requests = host.outputWriter(StandardCharsets.UTF_8);
    requests.write(JsonFiles.MAPPER.writeValueAsString(all) + "\n");
    requests.flush();
    return host;
  }

  private Process startHost() throws IOException {
    List<String> flags = new ArrayList<>(JmhArguments.HELPER_JVM_FLAGS);
    flags.add("-Djava.io.tmpdir=" + temp.path());
    ProcessBuilder builder =
        target.command(flags, JmhHost.class).redirectError(Redirect.appendTo(temp.log().toFile()));
    builder.environment().put(WaitLog.FILE_VARIABLE, waitLogFile.toString());
    builder.environment().put(TimelineLog.FILE_VARIABLE, timelineFile.toString());
    return builder.start();
  }

  private synchronized Measurement collect()
      throws IOException, InterruptedException, ForkFailedException {
    requireOpen();
    if (JsonFiles.MAPPER.readTree(resultFile.toFile()).path(0) instanceof ObjectNode result) {
      return new Measurement(result, contentOf(waitLogFile), contentOf(timelineFile));
    }
    throw failure("gave no result");
  }

  private static Optional<String> contentOf(Path file) throws IOException {
    return Optional.of(TempFolder.read(file)).filter(content -> !content.isEmpty());
  }

  synchronized ForkFailedException failure(String reason) throws IOException, InterruptedException {
    requireOpen();
    killHost();
    return new ForkFailedException(reason, TempFolder.read(outputFile) + temp.readLog());
  }

  @GuardedBy("this")
  private void killHost() {
    if (host != null) {
      Processes.kill(host);
      host = null;
    }
  }

  private void requireOpen() throws InterruptedException {
    if (closed.getCount() == 0) {
      throw new InterruptedException();
    }
  }
}
