package dev.millrace.bench.run;

import static java.util.Objects.requireNonNullElse;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * The JVM's compiler and collector, which go on working after a turn, on a core that the next fork
 * needs. No Java API shows them at work, so this asks Linux, and sees nothing on other systems.
 */
final class BackgroundThreads {
  private static final Path THREADS = Path.of("/proc/self/task");

  /** Longer than most compilations. A thread that never rests must not hold the run up for more. */
  private static final long PATIENCE_NANOS = MILLISECONDS.toNanos(500);

  private BackgroundThreads() {}

  /** Waits until the caller is the only thread of this JVM that is running. */
  static void awaitRest() throws InterruptedException {
    long start = System.nanoTime();
    while (running() > 1 && System.nanoTime() - start < PATIENCE_NANOS) {
      Thread.sleep(1);
    }
  }

  /** Counts the threads that are on a core or wait for one, the caller included. */
  static int running() {
    int running = 0;
    for (String id : requireNonNullElse(THREADS.toFile().list(), new String[0])) {
      try {
        // The state follows the thread's name, which is in brackets.
        String status =
            Files.readString(THREADS.resolve(id).resolve("stat"), StandardCharsets.ISO_8859_1);
        running += status.startsWith(") R", status.lastIndexOf(')')) ? 1 : 0;
      } catch (IOException ended) {
        // It is not running.
      }
    }
    return running;
  }
}
