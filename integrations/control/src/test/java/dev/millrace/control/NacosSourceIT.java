package dev.millrace.control;

import com.alibaba.nacos.api.NacosFactory;
import com.alibaba.nacos.api.config.ConfigService;
import dev.millrace.control.nacos.NacosSource;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;

/** Nacos's own client, against a stub, since its server is in no package registry. */
@Tag("integration")
class NacosSourceIT extends SourceContract {
  private int grpcPort;
  private NacosStub server;
  private ConfigService client;

  @Override
  ConfigSource start() throws Exception {
    String files = Path.of("target", "nacos").toAbsolutePath().toString();
    System.setProperty("JM.LOG.PATH", files);
    System.setProperty("JM.SNAPSHOT.PATH", files);
    grpcPort = Programs.freePort();
    server = new NacosStub(grpcPort, null);
    client = NacosFactory.createConfigService("127.0.0.1:" + (grpcPort - NacosStub.GRPC_OFFSET));
    return new NacosSource(client, NacosStub.DATA_ID, NacosStub.GROUP);
  }

  @Override
  void setMaxThreads(String value) {
    server.publish(document(value));
  }

  @Override
  void delete() {
    server.publish(null);
  }

  @Override
  void restartWithMaxThreads(String value) {
    server.close();
    // The old server may give up its port a moment after it has terminated.
    Programs.onceUp(() -> server = new NacosStub(grpcPort, document(value)));
  }

  @Override
  void stop() throws Exception {
    client.shutDown();
    server.close();
  }
}
