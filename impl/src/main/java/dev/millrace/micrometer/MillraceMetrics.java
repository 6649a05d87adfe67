package dev.millrace.micrometer;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.millrace.monitor.Latencies;
import dev.millrace.monitor.MonitoredPool;
import dev.millrace.monitor.PoolStats;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tag;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.TimeGauge;
import io.micrometer.core.instrument.binder.MeterBinder;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import java.util.function.ToLongFunction;

/**
 * The meters that Micrometer's own {@code ExecutorServiceMetrics} lacks. Bind both, with the same
 * name:
 *
 * <pre>{@code
 * new ExecutorServiceMetrics(pool, "orders", Tags.empty()).bindTo(registry);
 * new MillraceMetrics(pool, "orders", Tags.empty()).bindTo(registry);
 * }</pre>
 *
 * <p>They are the counters {@code executor.submitted}, {@code executor.failed} and {@code
 * executor.rejected}; the gauges {@code executor.pool.largest} and {@code executor.queue.capacity};
 * and, for a timed pool, {@code executor.wait.percentile} and {@code executor.run.percentile}, each
 * with a tag {@code phi} of 0.5, 0.9, 0.99 and 0.999. The registry holds the pool weakly.
 */
@SuppressWarnings("exports") // A transitive Micrometer would not be optional.
public final class MillraceMetrics implements MeterBinder {
  private static final List<Double> QUANTILES = List.of(0.5, 0.9, 0.99, 0.999);

  private final MonitoredPool pool;
  private final Tags tags;

  /**
   * Makes a binder.
   *
   * @param pool a pool or a scheduler
   * @param name the value of the tag {@code name}
   * @param tags more tags for every meter
   */
  public MillraceMetrics(MonitoredPool pool, String name, Iterable<Tag> tags) {
    this.pool = requireNonNull(pool, "pool");
    this.tags = Tags.concat(tags, "name", name);
  }

  @Override
  public void bindTo(MeterRegistry registry) {
    counter(registry, "executor.submitted", "The tasks that were accepted", PoolStats::submitted);
    counter(registry, "executor.failed", "The tasks that threw", PoolStats::failed);
    counter(registry, "executor.rejected", "The tasks that were refused", PoolStats::rejected);
    gauge(
        registry,
        "executor.pool.largest",
        "threads",
        "The most threads that there have been at once",
        PoolStats::largestThreads);
    gauge(
        registry,
        "executor.queue.capacity",
        "tasks",
        "The most tasks that may wait",
        PoolStats::queueCapacity);
    if (pool.stats().runTime().isPresent()) {
      percentiles(
          registry,
          "executor.wait.percentile",
          "How long recent tasks waited",
          PoolStats::queueWait);
      percentiles(
          registry, "executor.run.percentile", "How long recent tasks ran", PoolStats::runTime);
    }
  }

  /**
   * A task that loses to a shutdown is counted for a moment, and a counter that fell would read as
   * a restart.
   */
  private void counter(
      MeterRegistry registry, String name, String about, ToLongFunction<PoolStats> count) {
    AtomicLong highest = new AtomicLong();
    FunctionCounter.builder(
            name,
            pool,
            held -> (double) highest.accumulateAndGet(count.applyAsLong(held.stats()), Math::max))
        .tags(tags)
        .description(about)
        .baseUnit("tasks")
        .register(registry);
  }

  private void gauge(
      MeterRegistry registry,
      String name,
      String unit,
      String about,
      ToIntFunction<PoolStats> value) {
    Gauge.builder(name, pool, held -> value.applyAsInt(held.stats()))
        .tags(tags)
        .description(about)
        .baseUnit(unit)
        .register(registry);
  }

  private void percentiles(
      MeterRegistry registry,
      String name,
      String about,
      Function<PoolStats, Optional<Latencies>> times) {
    for (double phi : QUANTILES) {
      TimeGauge.builder(
              name,
              pool,
              NANOSECONDS,
              held ->
                  (double) times.apply(held.stats()).orElseThrow().percentile(100 * phi).toNanos())
          .tags(tags.and("phi", String.valueOf(phi)))
          .description(about)
          .register(registry);
    }
  }
}
