package dev.millrace.examples;

import dev.millrace.MillraceExecutor;
import dev.millrace.MillraceScheduler;
import java.time.Duration;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.SmartLifecycle;
import org.springframework.stereotype.Component;

/** Drains the pools as the context closes. Spring stops lifecycle beans before it destroys any. */
@Component
public record PoolShutdown(
    MillraceScheduler scheduler, MillraceExecutor pool, ConfigurableApplicationContext context)
    implements SmartLifecycle {
  @Override
  public void stop() {
    if (context.isClosed()) { // A context that is only paused or stopped needs its pools again.
      scheduler.shutdownGracefully(Duration.ofSeconds(10)); // First, as its jobs may use the pool.
      pool.shutdownGracefully(Duration.ofSeconds(10));
    }
  }

  @Override
  public int getPhase() {
    return Integer.MAX_VALUE / 2; // After the web server has stopped, like Spring's own pools.
  }

  @Override
  public boolean isRunning() {
    return true; // Spring stops only the beans that are running.
  }

  @Override
  public void start() {}
}
