package dev.millrace.spring;

import dev.millrace.control.PoolRegistry;
import dev.millrace.control.RegisteredPool;
import dev.millrace.micrometer.MillraceMetrics;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.binder.jvm.ExecutorServiceMetrics;
import java.util.Map;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.ObjectProvider;

/**
 * Binds each pool's meters once. Boot itself binds Micrometer's to the executors and schedulers of
 * Spring's, and the application may have bound them to its own.
 */
final class PoolMeters implements PoolDiscovery.Listener {
  private final ObjectProvider<MeterRegistry> registries;
  private final PoolRegistry pools;

  PoolMeters(ObjectProvider<MeterRegistry> registries, PoolRegistry pools) {
    this.registries = registries;
    this.pools = pools;
  }

  @Override
  public void joined(RegisteredPool pool, @Nullable ThreadPoolExecutor executor, boolean wrapped) {
    MeterRegistry meters = registries.getIfUnique();
    if (meters == null) {
      return;
    }
    if (executor == null) {
      gauge(meters, pool.name(), "executor.active", "threads", "activeThreads");
      gauge(meters, pool.name(), "executor.pool.size", "threads", "threads");
      gauge(meters, pool.name(), "executor.pool.core", "threads", "coreThreads");
      gauge(meters, pool.name(), "executor.pool.max", "threads", "maxThreads");
      gauge(meters, pool.name(), "executor.queued", "tasks", "queueDepth");
      FunctionCounter.builder("executor.completed", pools, figure(pool.name(), "completed"))
          .tag("name", pool.name())
          .baseUnit("tasks")
          .register(meters);
    } else if (!wrapped
        && meters.find("executor.completed").tag("name", pool.name()).meter() == null) {
      new ExecutorServiceMetrics(executor, pool.name(), Tags.empty()).bindTo(meters);
    }
    pool.managed()
        .ifPresent(own -> new MillraceMetrics(own, pool.name(), Tags.empty()).bindTo(meters));
  }

  private void gauge(MeterRegistry meters, String pool, String name, String unit, String key) {
    Gauge.builder(name, pools, figure(pool, key)).tag("name", pool).baseUnit(unit).register(meters);
  }

  /** It looks the pool up each time, so that it follows one that replaces it. */
  private static ToDoubleFunction<PoolRegistry> figure(String pool, String key) {
    return registry ->
        registry.pool(pool).map(RegisteredPool::toMap).orElse(Map.of()).get("stats")
                    instanceof Map<?, ?> stats
                && stats.get(key) instanceof Number number
            ? number.doubleValue()
            : Double.NaN;
  }
}
