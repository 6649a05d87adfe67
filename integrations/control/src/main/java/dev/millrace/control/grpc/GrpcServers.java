package dev.millrace.control.grpc;

import static java.util.Objects.requireNonNull;

import dev.millrace.control.ControlledPool;
import dev.millrace.control.JdkPool;
import dev.millrace.control.PoolRegistry;
import dev.millrace.control.internal.Fields;
import io.grpc.Server;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ThreadPoolExecutor;

/**
 * Puts the pool of a gRPC server that was built without a {@link GrpcPool} into a registry.
 *
 * <p>gRPC has no getter for the pool, so this reads a private field. A limit on the default pool
 * would break calls, so none can be set.
 */
public final class GrpcServers {
  private GrpcServers() {}

  /**
   * Offers a server's pool, at once or when the server has started. gRPC's default pool is only
   * watched. What a {@code callExecutor} chooses is left for its owner to register, as is a {@link
   * GrpcPool}.
   *
   * @param registry takes it
   * @param name its name there
   * @param server from a {@code ServerBuilder}
   * @throws UnsupportedOperationException if its version keeps its pool in another way
   */
  public static void offer(PoolRegistry registry, String name, Server server) {
    Object source = requireNonNull(Fields.read(server, "executorPool"));
    if (source.getClass().getSimpleName().equals("SharedResourcePool")) {
      registry.offerLater(
          name,
          "The server has not started.",
          () ->
              Optional.ofNullable((ThreadPoolExecutor) Fields.read(server, "executor"))
                  .map(DefaultPool::new));
    } else if (Fields.read(server, "executorSupplier") == null) {
      Object executor = Fields.read(source, "object");
      if (executor instanceof ThreadPoolExecutor pool) {
        registry.offer(name, ControlledPool.of(pool));
      } else {
        registry.listUnwatched(name, "The server's executor is no ThreadPoolExecutor.");
      }
    }
  }

  private static final class DefaultPool extends JdkPool {
    DefaultPool(ThreadPoolExecutor pool) {
      super(pool);
    }

    @Override
    public String kind() {
      return "gRPC default pool";
    }

    @Override
    public Set<String> changeableKeys() {
      return Set.of();
    }

    @Override
    public List<String> notes() {
      return List.of(
          "It is only watched: all of gRPC's servers and channels share it, and it has no queue, so a limit would break calls. To steer a server, give it a GrpcPool.");
    }
  }
}
