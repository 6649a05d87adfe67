package dev.millrace.clients;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.MillraceExecutor;
import dev.millrace.Rejections;
import dev.millrace.examples.LimitsFromZooKeeper;
import dev.millrace.policy.Growth;
import dev.millrace.policy.PoolLimits;
import java.io.File;
import java.time.Duration;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.LongAdder;
import java.util.concurrent.locks.LockSupport;
import org.apache.curator.framework.CuratorFramework;
import org.apache.curator.framework.CuratorFrameworkFactory;
import org.apache.curator.framework.recipes.cache.CuratorCache;
import org.apache.curator.retry.RetryOneTime;
import org.apache.curator.test.InstanceSpec;
import org.apache.curator.test.TestingServer;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Limits that come from a real ZooKeeper, on loopback, while the pool is under load. */
@Tag("integration")
class ZooKeeperIT {
  private static final String NODE = "/pools/orders";

  private final Queue<Exception> refused = new ConcurrentLinkedQueue<>();
  private final LongAdder accepted = new LongAdder();
  private final LongAdder ran = new LongAdder();
  private final MillraceExecutor pool =
      MillraceExecutor.builder("orders")
          .threads(1, 2)
          .queueCapacity(10)
          .growth(Growth.THREADS_FIRST)
          .rejection(Rejections.waitUpTo(Duration.ofMinutes(1)))
          .build();

  @Test
  void thePoolFollowsItsNodeAndLosesNothing(@TempDir File data) throws Exception {
    InstanceSpec loopback =
        new InstanceSpec(
            data,
            -1,
            -1,
            -1,
            false,
            -1,
            -1,
            -1,
            Map.of("clientPortAddress", "127.0.0.1"),
            "127.0.0.1");
    AtomicBoolean loading = new AtomicBoolean(true);
    try (TestingServer server = new TestingServer(loopback, true);
        CuratorFramework client =
            CuratorFrameworkFactory.newClient(server.getConnectString(), new RetryOneTime(100))) {
      client.start();
      client.create().creatingParentsIfNeeded().forPath(NODE, "maxThreads=4".getBytes(UTF_8));
      CompletableFuture<Void> load =
          CompletableFuture.runAsync(() -> submitWhile(loading), task -> new Thread(task).start());
      try (CuratorCache node = CuratorCache.build(client, NODE)) {
        LimitsFromZooKeeper.follow(node, pool, refused::add);
        Eventually.until("the first limits arrive", () -> pool.limits().maxThreads() == 4);

        set(client, "coreThreads=8\nmaxThreads=16\nqueueCapacity=500\nkeepAlive=30s");
        Eventually.until("the pool grows", () -> pool.getPoolSize() == 16);

        set(client, "maxThreads=32\nqueueSize=9");
        Eventually.until("the bad key is reported", () -> !refused.isEmpty());
        assertThat(refused).singleElement().asString().contains("queueSize");
        assertThat(pool.limits()).isEqualTo(PoolLimits.of(8, 16, 500, Duration.ofSeconds(30)));

        set(client, "coreThreads=1\r\nmaxThreads=2\r\nqueueCapacity=5\r\n");
        Eventually.until(
            "the pool shrinks", () -> pool.getPoolSize() <= 2 && pool.getQueue().size() <= 5);
      } finally {
        loading.set(false);
      }
      load.get(1, MINUTES);
    } finally {
      pool.shutdownGracefully(Duration.ofMinutes(1));
    }
    assertThat(ran.sum()).isPositive().isEqualTo(accepted.sum());
  }

  private void submitWhile(AtomicBoolean loading) {
    while (loading.get()) {
      pool.execute(
          () -> {
            LockSupport.parkNanos(MILLISECONDS.toNanos(1));
            ran.increment();
          });
      accepted.increment();
    }
  }

  private static void set(CuratorFramework client, String text) throws Exception {
    client.setData().forPath(NODE, text.getBytes(UTF_8));
  }
}
