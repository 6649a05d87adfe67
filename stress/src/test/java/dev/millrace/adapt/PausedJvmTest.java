package dev.millrace.adapt;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.MillraceExecutor;
import dev.millrace.MillraceScheduler;
import dev.millrace.PoolBuilder;
import dev.millrace.monitor.Alarms;
import dev.millrace.stress.Jvm;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** A real JVM is stopped for ten seconds, with tasks running and queued. Each threshold is four. */
@DisabledOnOs(value = OS.WINDOWS, disabledReason = "no signal stops a process there")
@Tag("slow")
class PausedJvmTest {
  @Test
  void nothingIsRefusedInterruptedOrReported(@TempDir Path folder) throws Exception {
    Path log = folder.resolve("log");

    Jvm.run(
        List.of("-cp", System.getProperty("java.class.path"), Child.class.getName()),
        folder,
        log,
        Duration.ofMinutes(2));

    assertThat(Files.readAllLines(log))
        .containsExactly("shed: 8 completed", "predicted: 8 completed");
  }

  /** Prints whatever goes wrong. */
  public static final class Child {
    private static final Duration THRESHOLD = Duration.ofSeconds(4);
    private static final Alarms ALARMS =
        Alarms.none()
            .onWaitAbove(THRESHOLD)
            .onRunAbove(THRESHOLD)
            .onAllBusy(THRESHOLD)
            .onQueueAbove(0.1, THRESHOLD)
            .onRejections()
            .onFailures()
            .reportTo(System.out::println);

    public static void main(String[] args) throws Exception {
      List<MillraceExecutor> pools =
          List.of(
              builder("shed").shedLoad(THRESHOLD).interruptAfter(THRESHOLD).alarms(ALARMS).build(),
              builder("predicted").rejectIfWaitExceeds(THRESHOLD).build());
      MillraceScheduler timers =
          MillraceScheduler.builder("timers")
              .threads(1)
              .queueCapacity(10)
              .daemon(true)
              .alarms(ALARMS)
              .build();
      CountDownLatch release = new CountDownLatch(1);
      Semaphore started = new Semaphore(0);
      Runnable task = () -> await(started, release);
      pools.forEach(pool -> submit(pool, task, 5));
      started.acquire(2 * pools.size());
      var unused = timers.schedule(() -> {}, 2, SECONDS);
      Thread.sleep(500);

      String stop = "kill -STOP $0 && sleep 10; kill -CONT $0";
      String self = String.valueOf(ProcessHandle.current().pid());
      new ProcessBuilder("sh", "-c", stop, self).inheritIO().start().waitFor();

      pools.forEach(pool -> submit(pool, task, 3));
      Thread.sleep(500); // Every check looks at the old tasks.
      release.countDown();
      timers.shutdownGracefully(THRESHOLD);
      pools.forEach(pool -> pool.shutdownGracefully(THRESHOLD));
      Thread.sleep(500); // The last alarms follow the termination.
      pools.forEach(
          pool -> System.out.println(pool.name() + ": " + pool.stats().completed() + " completed"));
    }

    private static PoolBuilder builder(String name) {
      return MillraceExecutor.builder(name).threads(2).queueCapacity(10).daemon(true);
    }

    private static void submit(MillraceExecutor pool, Runnable task, int count) {
      for (int i = 0; i < count; i++) {
        pool.execute(task);
      }
    }

    private static void await(Semaphore started, CountDownLatch release) {
      started.release();
      try {
        release.await();
      } catch (InterruptedException e) {
        System.out.println("interrupted");
      }
    }
  }
}
