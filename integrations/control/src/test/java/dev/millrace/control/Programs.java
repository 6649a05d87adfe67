package dev.millrace.control;

import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.awaitility.core.ThrowingRunnable;

/** Runs the servers and tools that {@code .ci/run} installs. */
final class Programs {
  private Programs() {}

  /** The system may offer a port again before the server that was given it has started. */
  private static final Set<Integer> GIVEN_OUT = ConcurrentHashMap.newKeySet();

  static int freePort() throws IOException {
    while (true) {
      try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
        if (GIVEN_OUT.add(socket.getLocalPort())) {
          return socket.getLocalPort();
        }
      }
    }
  }

  /** Starts a program from the PATH, in a folder. */
  static Process start(Path folder, String... command) throws IOException {
    return new ProcessBuilder(command)
        .directory(folder.toFile())
        .redirectErrorStream(true)
        .redirectOutput(
            ProcessBuilder.Redirect.appendTo(folder.resolve(command[0] + ".log").toFile()))
        .start();
  }

  static void kill(Process server) throws InterruptedException {
    if (server != null) {
      server.destroyForcibly().waitFor();
    }
  }

  /** Repeats a call until a server that is starting accepts it. */
  static void onceUp(ThrowingRunnable call) {
    await()
        .pollInSameThread()
        .ignoreExceptions()
        .atMost(Duration.ofSeconds(90))
        .untilAsserted(call);
  }
}
