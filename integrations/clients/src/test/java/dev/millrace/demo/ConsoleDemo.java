package dev.millrace.demo;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.MINUTES;

import dev.millrace.MillraceExecutor;
import dev.millrace.MillraceExecutors;
import dev.millrace.MillraceScheduler;
import dev.millrace.PoolBuilder;
import dev.millrace.Rejections;
import dev.millrace.control.PoolRegistry;
import dev.millrace.monitor.Alarms;
import dev.millrace.policy.Growth;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.ThreadPoolExecutor;

/**
 * A shop with a few pools under load. From time to time its supplier hangs, and one pool with it.
 */
public final class ConsoleDemo implements AutoCloseable {
  private static final Duration HEALTHY = Duration.ofSeconds(15);
  private static final Duration HUNG = Duration.ofSeconds(45);
  private static final Path MEMORY = Path.of("target", "console-demo.properties");
  private static final ThreadLocal<String> ROUTE = new ThreadLocal<>();

  final PoolRegistry registry = new PoolRegistry();
  final DemoConsole console;
  private final List<ExecutorService> pools = new ArrayList<>();
  private final MillraceScheduler traffic = MillraceExecutors.scheduled("traffic", 1, 100);
  private volatile CountDownLatch supplier = new CountDownLatch(0);

  ConsoleDemo(Duration healthy, Path memory) throws IOException {
    drive(
        "orders",
        pool("orders")
            .threads(4, 32)
            .growth(Growth.THREADS_FIRST)
            .shedLoad(Duration.ofSeconds(1))
            .build(),
        "GET /orders",
        200,
        () -> query(30));
    drive(
        "search",
        pool("search").threads(1, 64).autoSize().build(),
        "GET /search",
        100,
        () -> query(120));
    drive("stock", pool("stock").threads(8).build(), "GET /stock", 40, this::askTheSupplier);
    drive(
        "reports",
        new ThreadPoolExecutor(
            2, 2, 1, MINUTES, new LinkedBlockingQueue<>(100), Rejections.discard()),
        "report",
        5,
        () -> query(200));
    registry.setInstance("demo"); // So that a picture of the page shows no host's name.
    registry.setCeilings(256, 10_000);
    registry.watch(
        Alarms.defaults().onAllBusy(Duration.ofSeconds(5)).repeatEvery(Duration.ofSeconds(20)));
    long period = healthy.plus(HUNG).toMillis();
    every(healthy.toMillis(), period, () -> supplier = new CountDownLatch(1));
    every(period, period, () -> supplier.countDown());
    console = DemoConsole.start(registry, memory);
  }

  /** Runs until the process is stopped. */
  public static void main(String[] args) throws IOException, InterruptedException {
    try (ConsoleDemo demo = new ConsoleDemo(HEALTHY, MEMORY)) {
      System.out.println("The console is at " + demo.console.uri());
      System.out.println("To change a limit, use the token " + demo.console.token());
      System.out.println(
          "In "
              + HEALTHY.toSeconds()
              + " seconds the pool \"stock\" gets into trouble. Stop with Ctrl-C.");
      new CountDownLatch(1).await();
    }
  }

  @Override
  public void close() {
    traffic.shutdownNow();
    registry.close();
    pools.forEach(ExecutorService::shutdownNow);
  }

  private static PoolBuilder pool(String name) {
    return MillraceExecutor.builder(name)
        .queueCapacity(500)
        .statsByLabel()
        .label(task -> ROUTE.get())
        .rejection(Rejections.discard());
  }

  @SuppressWarnings("FutureReturnValueIgnored")
  private void drive(
      String name, ThreadPoolExecutor pool, String route, int perSecond, Callable<?> request) {
    pools.add(pool);
    registry.register(name, pool);
    every(
        0,
        1_000 / perSecond,
        () -> {
          ROUTE.set(route);
          pool.submit(request);
        });
  }

  @SuppressWarnings("FutureReturnValueIgnored")
  private void every(long firstMillis, long periodMillis, Runnable step) {
    traffic.scheduleAtFixedRate(step, firstMillis, periodMillis, MILLISECONDS);
  }

  private String askTheSupplier() throws InterruptedException {
    supplier.await();
    return query(60);
  }

  private static String query(int meanMillis) throws InterruptedException {
    Thread.sleep((long) (meanMillis * ThreadLocalRandom.current().nextExponential()));
    return "answer";
  }
}
