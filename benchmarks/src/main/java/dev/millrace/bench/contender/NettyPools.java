package dev.millrace.bench.contender;

import io.netty.util.concurrent.DefaultEventExecutorGroup;
import java.util.concurrent.ExecutorService;

/** Sets up Netty's group, which hands tasks to its single-threaded executors in turn. */
final class NettyPools {
  private NettyPools() {}

  static ExecutorService start(PoolSpec spec) {
    DefaultEventExecutorGroup group =
        new DefaultEventExecutorGroup(spec.workers(), spec.threadFactory());
    if (spec.prestarts()) {
      // An executor starts its thread with its first task.
      group.forEach(executor -> executor.submit(() -> {}).syncUninterruptibly());
    }
    return group;
  }
}
