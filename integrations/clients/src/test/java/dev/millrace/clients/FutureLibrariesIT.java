package dev.millrace.clients;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.util.concurrent.Futures;
import com.google.common.util.concurrent.ListeningExecutorService;
import com.google.common.util.concurrent.ListeningScheduledExecutorService;
import com.google.common.util.concurrent.MoreExecutors;
import dev.millrace.MillraceExecutor;
import dev.millrace.MillraceExecutors;
import dev.millrace.MillraceScheduler;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionService;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.ExecutorService;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("integration")
@SuppressWarnings("FutureReturnValueIgnored")
class FutureLibrariesIT {
  private final MillraceExecutor pool = MillraceExecutors.fixed("futures", 2, 1_000);

  @AfterEach
  void stop() {
    pool.shutdownNow();
  }

  @Test
  void guavaListensToBothKinds() throws Exception {
    ListeningExecutorService listening = MoreExecutors.listeningDecorator(pool);
    ListeningScheduledExecutorService timers =
        MoreExecutors.listeningDecorator(new MillraceScheduler(1));

    var both =
        Futures.allAsList(listening.submit(() -> 1), timers.schedule(() -> 2, 1, MILLISECONDS));

    assertThat(Futures.transform(both, List::toString, listening).get(15, SECONDS))
        .isEqualTo("[1, 2]");
    assertThat(MoreExecutors.shutdownAndAwaitTermination(timers, 15, SECONDS)).isTrue();
  }

  @Test
  void guavasExitingServiceFinishesItsTasksAndLetsTheJvmEnd(@TempDir Path folder) throws Exception {
    Path log = folder.resolve("log.txt");

    ChildJvm.run(
        List.of("-cp", System.getProperty("java.class.path"), FutureLibrariesIT.class.getName()),
        folder,
        log,
        Duration.ofMinutes(1));

    assertThat(Files.readAllLines(log)).contains("finished on a daemon: true");
  }

  public static void main(String[] args) {
    ExecutorService exiting =
        MoreExecutors.getExitingExecutorService(MillraceExecutors.fixed("exiting", 1, 10));
    exiting.execute(
        () -> {
          Eventually.until("the JVM is exiting", exiting::isShutdown);
          System.out.println("finished on a daemon: " + Thread.currentThread().isDaemon());
        });
  }

  @Test
  void stagesAndCompletionServicesSeeEveryResult() throws Exception {
    CompletionService<Integer> service = new ExecutorCompletionService<>(pool);
    CompletableFuture<Integer> chain = CompletableFuture.supplyAsync(() -> 0, pool);
    for (int i = 1; i <= 500; i++) {
      int number = i;
      service.submit(() -> number);
      chain = chain.thenApplyAsync(sum -> sum + number, pool);
    }

    int sum = 0;
    for (int i = 1; i <= 500; i++) {
      sum += service.poll(15, SECONDS).get();
    }

    assertThat(sum).isEqualTo(chain.get(15, SECONDS)).isEqualTo(125_250);
  }
}
