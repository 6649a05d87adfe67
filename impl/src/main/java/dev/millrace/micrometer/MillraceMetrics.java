package dev.millrace.micrometer;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import com.google.errorprone.annotations.concurrent.GuardedBy;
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
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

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
 * and, for a timed pool, {@code executor.wait.oldest} and {@code executor.run.longest}, and {@code
 * executor.wait.percentile} and {@code executor.run.percentile}, each with a tag {@code phi} of
 * 0.5, 0.9, 0.99 and 0.999. The registry holds the pool weakly.
 *
 * <p>A timed pool that is no scheduler also has the counters {@code executor.shed}, {@code
 * executor.too.late}, {@code executor.expired}, {@code executor.late} and {@code
 * executor.interrupted}, the gauge {@code executor.shedding}, which is 1 during an overload, the
 * gauge {@code executor.wait.predicted}, and the gauge {@code executor.time.bound}, whose tag
 * {@code bound} names each bound, and which is NaN while that bound is off. One that sizes itself
 * has the gauge {@code executor.pool.target}. One with keys has the gauges {@code executor.keys}
 * and {@code executor.waiting.for.key}, and no meter is tagged by key. One with a weigher has the
 * gauges {@code executor.queued.weight} and {@code executor.queue.weight}, which is its bound.
 *
 * <p>The meters are removed when the pool terminates, or by {@link #close}. Binding a pool replaces
 * the meters of an earlier one that has the same prefix, name and tags. Micrometer's binder does
 * neither, so remove its meters yourself before you bind another pool of the same name.
 */
@SuppressWarnings("exports") // A transitive Micrometer would not be optional.
public final class MillraceMetrics implements MeterBinder, AutoCloseable {
  private static final List<Double> QUANTILES = List.of(0.5, 0.9, 0.99, 0.999);

  private final MonitoredPool pool;
  private final String prefix;
  private final Tags tags;

  @GuardedBy("MeterBinding.LOCK")
  private final List<MeterBinding> bindings = new ArrayList<>();

  /**
   * Makes a binder.
   *
   * @param pool a pool or a scheduler
   * @param name the value of the tag {@code name}
   * @param tags more tags for every meter
   */
  public MillraceMetrics(MonitoredPool pool, String name, Iterable<Tag> tags) {
    this(pool, name, "", tags);
  }

  /**
   * Makes a binder whose meters have a prefix, as those of {@code ExecutorServiceMetrics} can.
   *
   * @param pool a pool or a scheduler
   * @param name the value of the tag {@code name}
   * @param metricPrefix goes before each meter's name, with a dot if it lacks one; null or blank
   *     for none
   * @param tags more tags for every meter
   */
  public MillraceMetrics(
      MonitoredPool pool, String name, @Nullable String metricPrefix, Iterable<Tag> tags) {
    this.pool = requireNonNull(pool, "pool");
    this.prefix = withDot(metricPrefix);
    this.tags = Tags.concat(tags, "name", name);
  }

  /** Registers the meters, unless the pool has terminated. */
  @Override
  public void bindTo(MeterRegistry registry) {
    PoolStats first = pool.stats();
    MeterBinding binding = new MeterBinding(registry);
    synchronized (MeterBinding.LOCK) {
      if (!binding.open(pool)) {
        return;
      }
      bindings.add(binding);
      counter(binding, "submitted", "The tasks that were accepted", PoolStats::submitted);
      counter(binding, "failed", "The tasks that threw", PoolStats::failed);
      counter(binding, "rejected", "The tasks that were refused", PoolStats::rejected);
      gauge(
          binding,
          "pool.largest",
          "threads",
          "The most threads that there have been at once",
          PoolStats::largestThreads);
      gauge(
          binding,
          "queue.capacity",
          "tasks",
          "The most tasks that may wait",
          PoolStats::queueCapacity);
      if (first.keys().isPresent()) {
        gauge(binding, "keys", "keys", "The keys that have tasks", stats -> stats.keys().orElse(0));
        gauge(
            binding,
            "waiting.for.key",
            "tasks",
            "The tasks that wait for others of their keys",
            PoolStats::waitingForKey);
      }
      if (first.queuedWeight().isPresent()) {
        gauge(
            binding,
            "queued.weight",
            null,
            "What the waiting tasks weigh",
            stats -> stats.queuedWeight().orElse(0));
        gauge(
            binding,
            "queue.weight",
            null,
            "The most that they may weigh",
            stats -> stats.queueWeight().orElse(Long.MAX_VALUE));
      }
      if (first.predictedWait().isPresent()) {
        bindBoundsInTime(binding);
      }
      if (first.targetThreads().isPresent()) {
        gauge(
            binding,
            "pool.target",
            "threads",
            "The most threads that the pool allows itself at present",
            stats -> stats.targetThreads().orElse(0));
      }
      if (first.runTime().isPresent()) {
        timeGauge(
            binding,
            "wait.oldest",
            tags,
            "How long the oldest waiting task has waited",
            PoolStats::oldestWait);
        timeGauge(
            binding,
            "run.longest",
            tags,
            "How long the oldest running task has run",
            PoolStats::longestRun);
        percentiles(
            binding, "wait.percentile", "How long recent tasks waited", PoolStats::queueWait);
        percentiles(binding, "run.percentile", "How long recent tasks ran", PoolStats::runTime);
      }
    }
  }

  @GuardedBy("MeterBinding.LOCK")
  private void bindBoundsInTime(MeterBinding binding) {
    counter(binding, "shed", "The rejected tasks that shedLoad refused", PoolStats::shed);
    counter(
        binding,
        "too.late",
        "The rejected tasks that could not have met their deadlines",
        PoolStats::tooLate);
    gauge(
        binding,
        "shedding",
        null,
        "1 while the pool is overloaded, and keeps its queue short",
        stats -> stats.shedding() ? 1 : 0);
    counter(
        binding,
        "expired",
        "The tasks that were dropped after waiting too long",
        PoolStats::expired);
    counter(
        binding,
        "late",
        "The tasks that had waited too long, and had to run all the same",
        PoolStats::late);
    counter(
        binding,
        "interrupted",
        "The tasks that were interrupted after running too long",
        PoolStats::interrupted);
    timeGauge(
        binding,
        "wait.predicted",
        tags,
        "How long a new task would wait",
        PoolStats::predictedWait);
    String about = "A bound in time";
    timeGauge(binding, "time.bound", tags.and("bound", "shedLoad"), about, PoolStats::shedLoad);
    timeGauge(
        binding,
        "time.bound",
        tags.and("bound", "rejectIfWaitExceeds"),
        about,
        PoolStats::rejectIfWaitExceeds);
    timeGauge(
        binding, "time.bound", tags.and("bound", "expireAfter"), about, PoolStats::expireAfter);
    timeGauge(
        binding,
        "time.bound",
        tags.and("bound", "interruptAfter"),
        about,
        PoolStats::interruptAfter);
  }

  /** Removes the meters from every registry that this was bound to. The pool keeps running. */
  @Override
  public void close() {
    synchronized (MeterBinding.LOCK) {
      bindings.forEach(MeterBinding::close);
      bindings.clear();
    }
  }

  /**
   * Reports the highest count so far. A task that races a shutdown may be counted for a moment and
   * then withdrawn, and monitoring systems take a counter that falls for a restart.
   */
  @GuardedBy("MeterBinding.LOCK")
  private void counter(
      MeterBinding binding, String suffix, String about, ToLongFunction<PoolStats> count) {
    String name = nameOf(suffix);
    AtomicLong highest = new AtomicLong();
    FunctionCounter.Builder<MonitoredPool> counter =
        FunctionCounter.builder(
            name,
            pool,
            held -> (double) highest.accumulateAndGet(count.applyAsLong(held.stats()), Math::max));
    binding.replace(name, tags, counter.tags(tags).description(about).baseUnit("tasks")::register);
  }

  @GuardedBy("MeterBinding.LOCK")
  private void gauge(
      MeterBinding binding,
      String suffix,
      @Nullable String unit,
      String about,
      ToLongFunction<PoolStats> value) {
    String name = nameOf(suffix);
    Gauge.Builder<MonitoredPool> gauge =
        Gauge.builder(name, pool, held -> (double) value.applyAsLong(held.stats()));
    binding.replace(name, tags, gauge.tags(tags).description(about).baseUnit(unit)::register);
  }

  @GuardedBy("MeterBinding.LOCK")
  private void percentiles(
      MeterBinding binding,
      String suffix,
      String about,
      Function<PoolStats, Optional<Latencies>> times) {
    for (double phi : QUANTILES) {
      timeGauge(
          binding,
          suffix,
          tags.and("phi", String.valueOf(phi)),
          about,
          stats -> times.apply(stats).map(recent -> recent.percentile(100 * phi)));
    }
  }

  @GuardedBy("MeterBinding.LOCK")
  private void timeGauge(
      MeterBinding binding,
      String suffix,
      Tags allTags,
      String about,
      Function<PoolStats, Optional<Duration>> time) {
    String name = nameOf(suffix);
    TimeGauge.Builder<MonitoredPool> gauge =
        TimeGauge.builder(
            name,
            pool,
            NANOSECONDS,
            held ->
                time.apply(held.stats()).map(value -> (double) value.toNanos()).orElse(Double.NaN));
    binding.replace(name, allTags, gauge.tags(allTags).description(about)::register);
  }

  private String nameOf(String suffix) {
    return prefix + "executor." + suffix;
  }

  private static String withDot(@Nullable String prefix) {
    if (prefix == null || prefix.isBlank()) {
      return "";
    }
    return prefix.endsWith(".") ? prefix : prefix + ".";
  }
}
