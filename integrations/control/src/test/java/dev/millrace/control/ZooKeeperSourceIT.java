package dev.millrace.control;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.control.zookeeper.ZooKeeperSource;
import java.io.IOException;
import java.util.Map;
import org.apache.curator.framework.CuratorFramework;
import org.apache.curator.framework.CuratorFrameworkFactory;
import org.apache.curator.retry.RetryNTimes;
import org.apache.curator.test.InstanceSpec;
import org.apache.curator.test.TestingServer;
import org.junit.jupiter.api.Tag;

@Tag("integration")
class ZooKeeperSourceIT extends SourceContract {
  private static final String NODE = "/shop/pools";

  private int port;
  private TestingServer server;
  private CuratorFramework client;

  @Override
  ConfigSource start() throws Exception {
    port = Programs.freePort();
    server = serverOn(port);
    client = clientOf(server);
    return new ZooKeeperSource(client, NODE);
  }

  @Override
  void setMaxThreads(String value) throws Exception {
    write(client, value);
  }

  @Override
  void delete() throws Exception {
    client.delete().forPath(NODE);
  }

  /** The session expires too, which ends its watches. */
  @Override
  void restartWithMaxThreads(String value) throws Exception {
    server.close();
    client.getZookeeperClient().getZooKeeper().getTestable().injectSessionExpiration();
    try (TestingServer elsewhere = serverOn(Programs.freePort());
        CuratorFramework writer = clientOf(elsewhere)) {
      write(writer, value);
    }
    server = serverOn(port);
  }

  @Override
  void stop() throws IOException {
    client.close();
    server.close();
  }

  private TestingServer serverOn(int port) throws Exception {
    return new TestingServer(
        new InstanceSpec(
            folder.toFile(),
            port,
            -1,
            -1,
            false,
            1,
            -1,
            -1,
            Map.of("clientPortAddress", "127.0.0.1", "admin.enableServer", "false"),
            "127.0.0.1"),
        true);
  }

  private static CuratorFramework clientOf(TestingServer server) {
    CuratorFramework client =
        CuratorFrameworkFactory.newClient(server.getConnectString(), new RetryNTimes(20, 200));
    client.start();
    return client;
  }

  private static void write(CuratorFramework client, String value) throws Exception {
    client
        .create()
        .orSetData()
        .creatingParentsIfNeeded()
        .forPath(NODE, document(value).getBytes(UTF_8));
  }
}
