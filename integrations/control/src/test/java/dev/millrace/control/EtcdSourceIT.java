package dev.millrace.control;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.millrace.control.etcd.EtcdSource;
import io.etcd.jetcd.ByteSequence;
import io.etcd.jetcd.Client;
import java.io.IOException;
import org.junit.jupiter.api.Tag;

/** Needs {@code etcd} on the PATH. */
@Tag("integration")
class EtcdSourceIT extends SourceContract {
  private static final ByteSequence KEY = ByteSequence.from("/shop/pools", UTF_8);

  private int port;
  private String peer;
  private Process server;
  private Client client;

  @Override
  ConfigSource start() throws Exception {
    port = Programs.freePort();
    peer = "http://127.0.0.1:" + Programs.freePort();
    server = serverOn(port);
    client = clientOf(port);
    return new EtcdSource(client, KEY.toString());
  }

  @Override
  void setMaxThreads(String value) {
    write(client, value);
  }

  @Override
  void delete() throws Exception {
    client.getKVClient().delete(KEY).get();
  }

  /** The revision from which the watch would resume is compacted away too. */
  @Override
  void restartWithMaxThreads(String value) throws Exception {
    Programs.kill(server);
    int elsewhere = Programs.freePort();
    server = serverOn(elsewhere);
    try (Client writer = clientOf(elsewhere)) {
      write(writer, value);
      write(writer, value);
      writer
          .getKVClient()
          .compact(writer.getKVClient().get(KEY).get().getHeader().getRevision())
          .get();
    }
    Programs.kill(server);
    server = serverOn(port);
  }

  @Override
  void stop() throws InterruptedException {
    Programs.kill(server);
    if (client != null) {
      client.close();
    }
  }

  private Process serverOn(int port) throws IOException {
    String url = "http://127.0.0.1:" + port;
    return Programs.start(
        folder,
        "etcd",
        "--data-dir=data",
        "--listen-client-urls=" + url,
        "--advertise-client-urls=" + url,
        "--listen-peer-urls=" + peer,
        "--initial-advertise-peer-urls=" + peer,
        "--initial-cluster=default=" + peer,
        "--heartbeat-interval=20",
        "--election-timeout=200");
  }

  private static Client clientOf(int port) {
    return Client.builder().endpoints("http://127.0.0.1:" + port).build();
  }

  private static void write(Client client, String value) {
    Programs.onceUp(
        () ->
            client
                .getKVClient()
                .put(KEY, ByteSequence.from(document(value), UTF_8))
                .get(10, SECONDS));
  }
}
