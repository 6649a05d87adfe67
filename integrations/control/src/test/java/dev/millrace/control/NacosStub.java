package dev.millrace.control;

import com.alibaba.nacos.api.config.remote.request.ConfigBatchListenRequest;
import com.alibaba.nacos.api.config.remote.request.ConfigChangeNotifyRequest;
import com.alibaba.nacos.api.config.remote.request.ConfigQueryRequest;
import com.alibaba.nacos.api.config.remote.response.ConfigChangeBatchListenResponse;
import com.alibaba.nacos.api.config.remote.response.ConfigQueryResponse;
import com.alibaba.nacos.api.grpc.auto.Payload;
import com.alibaba.nacos.api.remote.request.Request;
import com.alibaba.nacos.api.remote.request.ServerCheckRequest;
import com.alibaba.nacos.api.remote.response.HealthCheckResponse;
import com.alibaba.nacos.api.remote.response.Response;
import com.alibaba.nacos.api.remote.response.ServerCheckResponse;
import com.alibaba.nacos.common.remote.PayloadRegistry;
import com.alibaba.nacos.common.remote.client.grpc.GrpcUtils;
import com.alibaba.nacos.common.utils.MD5Utils;
import io.grpc.MethodDescriptor;
import io.grpc.Server;
import io.grpc.ServerCallHandler;
import io.grpc.ServerServiceDefinition;
import io.grpc.netty.NettyServerBuilder;
import io.grpc.stub.ServerCallStreamObserver;
import io.grpc.stub.ServerCalls;
import io.grpc.stub.StreamObserver;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;

/** As much of a Nacos server as its client needs to follow one configuration, over gRPC. */
final class NacosStub implements AutoCloseable {
  static final String DATA_ID = "pools.properties";
  static final String GROUP = "DEFAULT_GROUP";

  /** The client adds this to the port that it is given. */
  static final int GRPC_OFFSET = 1_000;

  private static final MethodDescriptor.Marshaller<Payload> PAYLOADS =
      new MethodDescriptor.Marshaller<>() {
        @Override
        public InputStream stream(Payload payload) {
          return new ByteArrayInputStream(payload.toByteArray());
        }

        @Override
        public Payload parse(InputStream in) {
          try {
            return Payload.parseFrom(in);
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
        }
      };

  private final Server server;
  private final List<StreamObserver<Payload>> clients = new ArrayList<>();
  private volatile String content;
  private volatile String tenant;

  NacosStub(int grpcPort, String content) throws IOException {
    PayloadRegistry.init();
    this.content = content;
    server =
        NettyServerBuilder.forAddress(
                new InetSocketAddress(InetAddress.getLoopbackAddress(), grpcPort))
            .addService(
                serve(
                    "Request",
                    "request",
                    MethodDescriptor.MethodType.UNARY,
                    ServerCalls.asyncUnaryCall(this::answer)))
            .addService(
                serve(
                    "BiRequestStream",
                    "requestBiStream",
                    MethodDescriptor.MethodType.BIDI_STREAMING,
                    ServerCalls.asyncBidiStreamingCall(this::connect)))
            .build()
            .start();
  }

  /** Changes the configuration, or deletes it if the text is null, and tells the clients. */
  synchronized void publish(String text) {
    content = text;
    Request news = ConfigChangeNotifyRequest.build(DATA_ID, GROUP, tenant);
    news.setRequestId(UUID.randomUUID().toString());
    clients.forEach(client -> client.onNext(GrpcUtils.convert(news)));
  }

  @Override
  public void close() {
    server.shutdownNow();
    Fixture.until("the stub has stopped", server::isTerminated);
  }

  private void answer(Payload payload, StreamObserver<Payload> reply) {
    Object request = GrpcUtils.parse(payload);
    Response response = new HealthCheckResponse();
    if (request instanceof ServerCheckRequest) {
      response = new ServerCheckResponse(UUID.randomUUID().toString(), false);
    } else if (request instanceof ConfigQueryRequest) {
      String text = content;
      response =
          text == null
              ? ConfigQueryResponse.buildFailResponse(
                  ConfigQueryResponse.CONFIG_NOT_FOUND, "no data")
              : ConfigQueryResponse.buildSuccessResponse(text);
    } else if (request instanceof ConfigBatchListenRequest listen) {
      response = changesFor(listen);
    }
    reply.onNext(GrpcUtils.convert(response));
    reply.onCompleted();
  }

  private Response changesFor(ConfigBatchListenRequest listen) {
    ConfigChangeBatchListenResponse changes = new ConfigChangeBatchListenResponse();
    for (ConfigBatchListenRequest.ConfigListenContext known : listen.getConfigListenContexts()) {
      tenant = known.getTenant();
      String text = content;
      if (!(text == null ? "" : MD5Utils.md5Hex(text, "UTF-8")).equals(known.getMd5())) {
        changes.addChangeConfig(known.getDataId(), known.getGroup(), known.getTenant());
      }
    }
    return changes;
  }

  private synchronized StreamObserver<Payload> connect(StreamObserver<Payload> client) {
    // Without a handler, news for a client that has just left would throw.
    ((ServerCallStreamObserver<Payload>) client).setOnCancelHandler(() -> {});
    clients.add(client);
    return new StreamObserver<>() {
      @Override
      public void onNext(Payload ignored) {}

      @Override
      public void onError(Throwable gone) {
        onCompleted();
      }

      @Override
      public void onCompleted() {
        synchronized (NacosStub.this) {
          clients.remove(client);
        }
      }
    };
  }

  private static ServerServiceDefinition serve(
      String service,
      String method,
      MethodDescriptor.MethodType type,
      ServerCallHandler<Payload, Payload> handler) {
    return ServerServiceDefinition.builder(service)
        .addMethod(
            MethodDescriptor.newBuilder(PAYLOADS, PAYLOADS)
                .setType(type)
                .setFullMethodName(service + "/" + method)
                .build(),
            handler)
        .build();
  }
}
