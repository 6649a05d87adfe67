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
 * @param condition returns what is wrong at a given time, or null
 * @param events counts the times that it has happened
 * @param past describes so many of those
 */
record AlarmCheck(
    Alarm.Kind kind, Condition condition, LongSupplier events, LongFunction<Finding> past) {
  interface Condition {
    @Nullable Supplier<Finding> at(long now);
  }

  static AlarmCheck ofState(Alarm.Kind kind, Condition condition) {
    return new AlarmCheck(kind, condition, () -> 0, count -> Finding.of(""));
  }

  static AlarmCheck ofEvents(Alarm.Kind kind, LongSupplier events, LongFunction<Finding> past) {
    return new AlarmCheck(kind, now -> null, events, past);
  }
}
