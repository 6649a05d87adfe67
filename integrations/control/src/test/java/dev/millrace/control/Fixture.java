package dev.millrace.control;

import static org.awaitility.Awaitility.await;

import dev.millrace.MillraceExecutor;
import dev.millrace.PoolBuilder;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.logging.Handler;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import java.util.logging.SimpleFormatter;
import java.util.logging.StreamHandler;

/** A registry that reads its pools often, and the pools and the log of one test. */
public final class Fixture implements AutoCloseable {
  public final PoolRegistry registry = new PoolRegistry(Duration.ofMillis(20));
  public final Queue<String> log = new ConcurrentLinkedQueue<>();
  private final List<ExecutorService> pools = new ArrayList<>();
  private final Logger logger = Logger.getLogger("dev.millrace");
  private final Handler capture =
      new StreamHandler() {
        @Override
        public synchronized void publish(LogRecord line) {
          log.add(new SimpleFormatter().format(line));
        }
      };

  public Fixture() {
    logger.setUseParentHandlers(false);
    logger.addHandler(capture);
  }

  public static PoolBuilder builder(String name) {
    return MillraceExecutor.builder(name).threads(2, 8).queueCapacity(100).daemon(true);
  }

  public static void until(String what, Callable<Boolean> condition) {
    await(what)
        .pollInSameThread()
        .pollDelay(Duration.ZERO)
        .pollInterval(Duration.ofMillis(5))
        .atMost(Duration.ofSeconds(90))
        .until(condition);
  }

  /** Registers a pool with 2 to 8 threads and room for 100 tasks. */
  public MillraceExecutor pool(String name) {
    return register(name, builder(name).build());
  }

  public <P extends ThreadPoolExecutor> P register(String name, P pool) {
    pools.add(pool);
    registry.register(name, pool);
    return pool;
  }

  /** Gives a pool tasks that end only when the returned latch is opened, or with the test. */
  public CountDownLatch hang(Executor pool, int tasks) {
    CountDownLatch release = new CountDownLatch(1);
    for (int i = 0; i < tasks; i++) {
      pool.execute(() -> callTheSupplier(release));
    }
    return release;
  }

  public List<String> refusals() {
    return registry.history().stream()
        .filter(change -> change.outcome() == Change.Outcome.REFUSED)
        .map(Change::message)
        .toList();
  }

  public String sourceStatus() {
    return registry.sources().get(0).status();
  }

  @Override
  public void close() {
    registry.close();
    pools.forEach(ExecutorService::shutdownNow);
    logger.removeHandler(capture);
    logger.setUseParentHandlers(true);
  }

  private static void callTheSupplier(CountDownLatch answer) {
    try {
      answer.await();
    } catch (InterruptedException stopped) {
      Thread.currentThread().interrupt();
    }
  }
}
