package dev.millrace.stress;

import static java.util.concurrent.TimeUnit.HOURS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.MillraceExecutors;
import dev.millrace.MillraceScheduler;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadPoolExecutor;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Floods each kind of pool, in a heap that a small part of the flood would fill. */
@SuppressWarnings("FutureReturnValueIgnored")
class FloodTest {
  private static final int BOUND = 500;
  private static final int FLOOD = 10_000;
  private static final int PAYLOAD_BYTES = 32 * 1_024;

  @Test
  void everyPoolRejectsWhatItCannotHold(@TempDir Path folder) throws Exception {
    Path log = folder.resolve("log.txt");

    Jvm.run(
        List.of("-Xmx64m", "-cp", System.getProperty("java.class.path"), FloodTest.class.getName()),
        folder,
        log,
        Duration.ofMinutes(2));

    assertThat(Files.readAllLines(log))
        .containsSubsequence(
            "fixed took 502",
            "single took 501",
            "cached took 20",
            "priority took 502",
            "scheduled took 502",
            "workStealing took 502",
            "cpuBound is full",
            "ioBound is full",
            "0 of ten million timers are left");
  }

  public static void main(String[] args) throws InterruptedException {
    System.out.println("fixed took " + flood(MillraceExecutors.fixed("p", 2, BOUND)));
    System.out.println("single took " + flood(MillraceExecutors.single("p", BOUND)));
    System.out.println("cached took " + flood(MillraceExecutors.cached("p", 20)));
    System.out.println("priority took " + flood(MillraceExecutors.priority("p", 2, BOUND)));
    System.out.println("scheduled took " + flood(MillraceExecutors.scheduled("p", 2, BOUND)));
    System.out.println("workStealing took " + flood(MillraceExecutors.workStealing("p", 2, BOUND)));
    int cores = Runtime.getRuntime().availableProcessors();
    System.out.println(
        "cpuBound is "
            + (flood(MillraceExecutors.cpuBound("p", BOUND)) == BOUND + cores + 1
                ? "full"
                : "off"));
    System.out.println(
        "ioBound is "
            + (flood(MillraceExecutors.ioBound("p", BOUND)) == BOUND + 2 * cores ? "full" : "off"));

    MillraceScheduler scheduler = MillraceExecutors.scheduled("p", 1, BOUND);
    for (int i = 0; i < 10_000_000; i++) {
      scheduler.schedule(() -> {}, 1, HOURS).cancel(false);
    }
    System.out.println(scheduler.shutdownNow().size() + " of ten million timers are left");
  }

  /** Returns how many tasks the pool accepted. None of them ends until it is stopped. */
  private static int flood(ThreadPoolExecutor pool) throws InterruptedException {
    Semaphore started = new Semaphore(0);
    int accepted = 0;
    try {
      for (int i = 0; i < FLOOD; i++) {
        byte[] payload = new byte[PAYLOAD_BYTES];
        try {
          pool.submit(
              () -> {
                started.release();
                new CountDownLatch(1).await();
                return payload;
              });
          if (accepted++ < pool.getCorePoolSize()) {
            started.acquire();
          }
        } catch (RejectedExecutionException expected) {
          // The point of the test.
        }
      }
      return accepted;
    } finally {
      pool.shutdownNow();
    }
  }
}
