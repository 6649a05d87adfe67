package dev.millrace.bench.run;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.io.Closeable;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The other end of one fork's {@link TurnClient}, in the JVM that controls the run. The time-out
 * applies to the warm-up, and again to each turn.
 */
final class TurnServer implements Closeable {
  /** How soon it notices a fork that has died before it connected. */
  private static final int ACCEPT_MILLIS = 200;

  private final ForkLauncher launcher;
  private final ServerSocket listener = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
  private @Nullable Socket fork;

  TurnServer(ForkLauncher launcher) throws IOException {
    this.launcher = launcher;
  }

  /** Starts the fork, and lets it warm up. Returns whether it now waits for a turn. */
  boolean start(Fork planned, List<String> options)
      throws IOException, InterruptedException, ForkFailedException {
    List<String> all = new ArrayList<>(options);
    all.addAll(
        TurnClient.options(listener.getLocalPort(), planned.plannedCase().iterationsPerTurn()));
    launcher.start(planned, all);
    return awaitMessage();
  }

  /** Lets the fork take one turn. Returns whether it wants another. */
  boolean giveTurn() throws IOException, InterruptedException, ForkFailedException {
    release();
    return awaitMessage();
  }

  /** Lets the fork go on, which after its last turn means that it ends. */
  void release() {
    try {
      if (fork != null) {
        fork.getOutputStream().write(TurnClient.GO);
      }
    } catch (IOException died) {
      // The wait that follows finds out why.
    }
  }

  /** Returns the result of a fork that has been released after its last turn. */
  Measurement result() throws IOException, InterruptedException, ForkFailedException {
    return launcher.await(launcher.timeout());
  }

  @Override
  public void close() throws IOException {
    try (listener) {
      if (fork != null) {
        fork.close();
      }
    }
  }

  private boolean awaitMessage() throws IOException, InterruptedException, ForkFailedException {
    long deadline = System.nanoTime() + launcher.timeout().toNanos();
    int message = read(deadline);

    if (message == TurnClient.READY || message == TurnClient.DONE) {
      return message == TurnClient.READY;
    }
    // The fork has died or hung, and this throws with the reason.
    launcher.await(Duration.ofNanos(deadline - System.nanoTime()));
    throw launcher.failure("ended before its last turn");
  }

  /** Returns -1 if the fork has gone, or the deadline has passed. */
  private int read(long deadline) {
    try {
      while (fork == null && !launcher.hasEnded() && deadline - System.nanoTime() > 0) {
        fork = tryAccept();
      }
      if (fork == null) {
        return -1;
      }
      fork.setTcpNoDelay(true);
      fork.setSoTimeout(
          (int)
              Math.min(
                  Integer.MAX_VALUE,
                  Math.max(0, NANOSECONDS.toMillis(deadline - System.nanoTime())) + 1));
      return fork.getInputStream().read();
    } catch (IOException goneOrHung) {
      return -1;
    }
  }

  private @Nullable Socket tryAccept() throws IOException {
    listener.setSoTimeout(ACCEPT_MILLIS);
    try {
      return listener.accept();
    } catch (SocketTimeoutException notYet) {
      return null;
    }
  }
}
