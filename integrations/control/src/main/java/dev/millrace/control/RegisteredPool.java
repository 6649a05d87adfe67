package dev.millrace.control;

import static java.util.concurrent.TimeUnit.SECONDS;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.millrace.ManagedPool;
import dev.millrace.monitor.Alarm;
import dev.millrace.monitor.Diagnosis;
import dev.millrace.monitor.LabelStats;
import dev.millrace.policy.Limit;
import dev.millrace.policy.PoolLimits;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A pool in a {@link PoolRegistry}, under its name there. */
public final class RegisteredPool {
  /** A diagnosis pauses the JVM for a moment, so those who ask within this time share one. */
  private static final long DIAGNOSIS_LIFE_NANOS = SECONDS.toNanos(2);

  final ControlledPool adapter;

  /** Read once, so that listing the pools calls none of them. */
  final String kind;

  final boolean isScheduler;
  final boolean hasOneSize;
  final List<String> notes;

  /** Whether it gives way to another of its name. */
  final boolean isOffered;

  final PoolWatch watch;
  final BusiestLabels labels;

  /**
   * Held while its alarms are worked out and announced, which keeps them in order. No reader takes
   * it.
   */
  final Object announcing = new Object();

  /** As of the last change that the registry made or noticed. It writes this under its lock. */
  volatile PoolLimits knownLimits;

  /** The registry writes this under its lock too. */
  volatile OwnersLimits ownersLimits;

  /** What changes have laid over its alarms. {@link AlarmRules} replaces it, under that lock. */
  volatile Map<String, String> changedThresholds = Map.of();

  /** By key. The registry adds to it under that lock, and the sampler checks each. */
  final Map<String, UnreachedLimit> unreached = new ConcurrentSkipListMap<>();

  private final String name;
  private final AlarmRules rules;
  private final List<String> changeableKeys;
  private final @Nullable Function<String, Diagnosis> diagnoser;

  @GuardedBy("this")
  private @Nullable DatedDiagnosis diagnosis;

  @GuardedBy("this")
  private long diagnosedAt;

  RegisteredPool(String name, ControlledPool adapter, boolean isOffered, AlarmRules rules) {
    this.rules = rules;
    this.name = name;
    this.adapter = adapter;
    this.kind = adapter.kind();
    this.isScheduler = adapter.isScheduler();
    this.hasOneSize = adapter.hasOneSize();
    this.notes = List.copyOf(adapter.notes());
    this.isOffered = isOffered;
    this.diagnoser = adapter.diagnoser().orElse(null);
    this.labels = new BusiestLabels(adapter::labels, System.nanoTime());
    this.knownLimits = adapter.limits();
    this.watch = new PoolWatch(PoolReading.of(adapter));
    this.ownersLimits = new OwnersLimits(knownLimits, knownLimits);
    this.changeableKeys = Limit.keys().stream().filter(adapter.changeableKeys()::contains).toList();
  }

  /** {@return its name in the registry} */
  public String name() {
    return name;
  }

  /** {@return its present limits} */
  public PoolLimits limits() {
    return adapter.limits();
  }

  /** {@return the keys of {@link PoolLimits#with} that can be changed on it} */
  public List<String> changeableKeys() {
    return changeableKeys;
  }

  /** {@return the present thresholds of its alarms, by keys such as {@code alarms.waitAbove}} */
  public Map<String, String> thresholds() {
    return rules.thresholdsOf(this);
  }

  /** {@return the pool itself, of whatever class} See {@link ControlledPool#underlying}. */
  public Object underlying() {
    return adapter.underlying();
  }

  /** {@return the pool itself, if it is one of Millrace's} */
  public Optional<ManagedPool> managed() {
    return adapter instanceof OwnPool own ? Optional.of(own.pool()) : Optional.empty();
  }

  /** {@return what the registry cannot show or do for this pool, in plain words} */
  public List<String> unavailable() {
    List<String> missing = new ArrayList<>(notes);
    PoolReading.Figures seen = watch.latest().figures();
    List<String> fixed =
        Limit.keys().stream().filter(key -> !changeableKeys.contains(key)).toList();
    if (!fixed.isEmpty() && !changeableKeys.isEmpty()) {
      missing.add("It cannot change " + String.join(", ", fixed) + " while it runs.");
    }
    if (managed().isEmpty()) {
      missing.add(
          "It does not report "
              + (seen.completed().isPresent() ? "" : "throughput, ")
              + (seen.rejected().isPresent() ? "" : "rejections, ")
              + (seen.failed().isPresent() ? "" : "failures, ")
              + "waits or running tasks"
              + (diagnoser == null ? ", and has no diagnosis." : "."));
    } else if (!seen.timesTasks()) {
      missing.add("It was built without timing(), so waits and run times are not known.");
    }
    return missing;
  }

  /**
   * {@return the messages of the alarms that are raised now} See {@link
   * PoolRegistry#watch(Alarms)}.
   *
   * <p>Rejections and failures are counted from the start of the trouble, whereas a {@link
   * PoolEvent} counts from the event before it.
   */
  public Map<Alarm.Kind, String> alarms() {
    return watch.raised();
  }

  /** {@return a diagnosis that is at most two seconds old, if the pool can have one} */
  public Optional<Diagnosis> diagnose() {
    return datedDiagnosis().map(DatedDiagnosis::diagnosis);
  }

  /** A diagnosis, and when it began to watch the pool. */
  record DatedDiagnosis(Instant time, Diagnosis diagnosis) {}

  synchronized Optional<DatedDiagnosis> datedDiagnosis() {
    if (diagnoser != null
        && (diagnosis == null || System.nanoTime() - diagnosedAt > DIAGNOSIS_LIFE_NANOS)) {
      diagnosis = new DatedDiagnosis(Instant.now(), diagnoser.apply(name));
      diagnosedAt = System.nanoTime();
    }
    return Optional.ofNullable(diagnosis);
  }

  /** {@return a new diagnosis, if the pool can have one} */
  public Optional<Diagnosis> diagnoseAnew() {
    return Optional.ofNullable(diagnoser).map(each -> each.apply(name));
  }

  /**
   * {@return up to 20 labels, the busiest first} Each has the keys of {@link LabelStats#toMap}, and
   * {@code busyThreads}: how many threads its tasks have kept busy in the last 30 to 60 seconds.
   */
  public List<Map<String, Object>> busiestLabels() {
    return labels.toMaps(System.nanoTime());
  }

  boolean hasDiagnosis() {
    return diagnoser != null;
  }

  /** {@return its name, kind, limits, present statistics and alarms, as plain values} */
  public Map<String, Object> toMap() {
    return toMap(PoolReading.of(adapter), limits());
  }

  /** {@return the same, as of the registry's last reading} It never waits for the pool. */
  public Map<String, Object> lastReading() {
    return toMap(watch.latest(), knownLimits);
  }

  private Map<String, Object> toMap(PoolReading reading, PoolLimits limits) {
    Map<String, Object> values = new LinkedHashMap<>();
    values.put("name", name);
    values.put("kind", kind);
    values.put("limits", limits.toMap());
    values.put("changeableKeys", changeableKeys);
    values.put("thresholds", thresholds());
    values.put(
        "unreached",
        unreached.values().stream().flatMap(limit -> limit.lastSeen().stream()).toList());
    values.put("unavailable", unavailable());
    values.put("readAt", reading.time().toString());
    values.put("stats", reading.figures().toMap());
    values.put("perSecond", watch.rates());
    values.put(
        "alarms",
        alarms().entrySet().stream()
            .map(alarm -> Map.of("kind", alarm.getKey().name(), "message", alarm.getValue()))
            .toList());
    return values;
  }
}
