package dev.millrace.observe;

import dev.millrace.monitor.Alarm;
import java.util.function.LongFunction;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Looks for one kind of trouble, which may be going on now, or may have come and gone between two
 * looks. Only the watcher's thread uses it. Findings are made on demand, since a stack is costly.
 *
 * @param present returns what is wrong at a given time, or null
 * @param events counts the times that it has happened
 * @param past describes so many of those
 */
record Probe(Alarm.Kind kind, Present present, LongSupplier events, LongFunction<Finding> past) {
  interface Present {
    @Nullable Supplier<Finding> at(long now);
  }

  static Probe ofState(Alarm.Kind kind, Present present) {
    return new Probe(kind, present, () -> 0, count -> Finding.of(""));
  }

  static Probe ofEvents(Alarm.Kind kind, LongSupplier events, LongFunction<Finding> past) {
    return new Probe(kind, now -> null, events, past);
  }
}
