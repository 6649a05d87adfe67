package dev.millrace;

import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.support.Await;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.ThreadPoolExecutor;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A class whose initializer fails can never be used, so a submit must not be the one to run it. */
class FirstSubmitTest {
  @Test
  void theFirstSubmitInAJvmMayOverflowTheStack(@TempDir Path folder) throws Exception {
    Path log = folder.resolve("log.txt");
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    String classPath = System.getProperty("java.class.path");
    Process child =
        new ProcessBuilder(java, "-cp", classPath, DeepSubmitter.class.getName())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile())
            .start();
    try {
      assertThat(child.waitFor(3 * Await.PATIENCE_SECONDS, SECONDS)).isTrue();
      assertThat(Files.readString(log)).contains("another pool's task ran");
    } finally {
      child.destroyForcibly();
    }
  }

  /** Submits with more and more room on the stack, and then uses another pool. */
  static final class DeepSubmitter {
    private DeepSubmitter() {}

    public static void main(String[] args) {
      try {
        ThreadPoolExecutor pool = newPool();
        pool.prestartCoreThread();
        executeOnTheWayBack(pool, () -> {});
        newPool().submit(() -> System.out.println("another pool's task ran")).get();
      } catch (Throwable failure) {
        System.out.println(failure);
      }
      System.exit(0);
    }

    private static ThreadPoolExecutor newPool() {
      return new MillraceExecutor(1, 1, 1, HOURS, new MillraceQueue<>(Integer.MAX_VALUE));
    }

    @SuppressWarnings("InfiniteRecursion") // It ends when the stack does.
    private static void executeOnTheWayBack(ThreadPoolExecutor pool, Runnable task) {
      try {
        executeOnTheWayBack(pool, task);
      } catch (StackOverflowError tooDeep) {
        pool.execute(task);
      }
    }
  }
}
