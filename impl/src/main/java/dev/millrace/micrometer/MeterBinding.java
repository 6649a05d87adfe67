package dev.millrace.micrometer;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.millrace.monitor.MonitoredPool;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Set;
import java.util.function.Function;

/**
 * The meters of one pool in one registry. A registry keeps only the first meter with a given name
 * and tags, so a new binding removes the meters of an older one. When the older binding closes, it
 * must not remove the new meters.
 */
final class MeterBinding {
  /** Makes each replacement and each removal atomic, across all pools. */
  static final Object LOCK = new Object();

  private final MeterRegistry registry;

  @GuardedBy("LOCK")
  private Runnable stopListening = () -> {};

  @GuardedBy("LOCK")
  private boolean closed;

  @GuardedBy("LOCK")
  private final Set<Meter> meters = Collections.newSetFromMap(new IdentityHashMap<>());

  MeterBinding(MeterRegistry registry) {
    this.registry = registry;
  }

  /** Arranges to remove the meters when the pool terminates. Returns false if it already has. */
  @GuardedBy("LOCK")
  boolean open(MonitoredPool pool) {
    stopListening = pool.onTermination(this::close);
    return !closed;
  }

  /** Registers a meter in place of any that has the same name and tags. */
  @GuardedBy("LOCK")
  void replace(String name, Tags tags, Function<MeterRegistry, Meter> register) {
    registry.removeByPreFilterId(new Meter.Id(name, tags, null, null, Meter.Type.OTHER));
    meters.add(register.apply(registry));
  }

  /**
   * Removes the meters that have not been replaced. Meters are equal by name, so it goes by
   * identity.
   */
  void close() {
    synchronized (LOCK) {
      closed = true;
      stopListening.run();
      for (Meter meter : registry.getMeters()) {
        if (meters.contains(meter)) {
          registry.remove(meter);
        }
      }
      meters.clear();
    }
  }
}
