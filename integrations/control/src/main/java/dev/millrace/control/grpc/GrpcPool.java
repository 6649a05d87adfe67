package dev.millrace.control.grpc;

import dev.millrace.MillraceExecutor;
import dev.millrace.control.OwnPool;
import dev.millrace.policy.Growth;
import dev.millrace.policy.Labelled;
import dev.millrace.policy.Limit;
import io.grpc.Metadata;
import io.grpc.ServerBuilder;
import io.grpc.ServerCall;
import io.grpc.ServerCallExecutorSupplier;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Executor;

/**
 * A pool for a gRPC server, which labels each task with its method.
 *
 * <pre>{@code
 * GrpcPool pool = new GrpcPool("grpc", 200);
 * Server server = pool.serve(ServerBuilder.forPort(9090)).addService(stock).build().start();
 * registry.register("grpc", pool);
 * }</pre>
 *
 * <p>Only its threads have a limit. gRPC hands a pool each event of a call, so one that refused a
 * task would break a call that had begun. A call is a few tasks.
 *
 * <p>gRPC catches what a method throws, so the pool does not count that as a failure.
 */
public final class GrpcPool extends OwnPool implements AutoCloseable {
  /**
   * Makes a pool that starts threads before it queues, and ends them when they are idle.
   *
   * @param name names its threads, which are daemons as gRPC's own are
   * @param maxThreads the most calls that run at once
   */
  public GrpcPool(String name, int maxThreads) {
    super(
        MillraceExecutor.builder(name)
            .threads(0, maxThreads)
            .growth(Growth.THREADS_FIRST)
            .queueCapacity(Integer.MAX_VALUE)
            .daemon(true)
            .statsByLabel()
            .build());
  }

  /**
   * Has a server run its calls on this pool. It looks methods up on its network threads, so a
   * {@code fallbackHandlerRegistry} must not block.
   *
   * @param server gets its {@code executor} and its {@code callExecutor}
   * @param <B> its type
   * @return that builder
   */
  public <B extends ServerBuilder<?>> B serve(B server) {
    server.directExecutor();
    server.callExecutor(
        new ServerCallExecutorSupplier() {
          @Override
          public <Q, A> Executor getExecutor(ServerCall<Q, A> call, Metadata headers) {
            String method = call.getMethodDescriptor().getFullMethodName();
            return task -> executor().execute(new CallTask(method, task));
          }
        });
    return server;
  }

  @Override
  public String kind() {
    return "gRPC pool";
  }

  @Override
  public Set<String> changeableKeys() {
    return Set.of(Limit.CORE_THREADS.key(), Limit.MAX_THREADS.key(), Limit.KEEP_ALIVE.key());
  }

  @Override
  public List<String> notes() {
    return List.of(
        "Its queue has no bound, since a refused task would break a call that has begun.");
  }

  /** Shuts the pool down. Call it once the server has terminated. */
  @Override
  public void close() {
    executor().shutdown();
  }

  private static final class CallTask extends Labelled implements Runnable {
    private final Runnable task;

    CallTask(String method, Runnable task) {
      super(method);
      this.task = task;
    }

    @Override
    public void run() {
      task.run();
    }
  }
}
