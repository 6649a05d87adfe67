package dev.millrace.observe;

import dev.millrace.monitor.Alarm;
import java.util.function.LongFunction;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Checks for one kind of problem. The problem may be a condition that holds now, or events that
 * happened since the last check. Only the alarm thread uses it. A finding is made only on demand,
 * since taking a stack is costly.
 *
 * @param condition returns what is wrong at a given time, or null
 * @param events counts the times that it has happened
 * @param past describes a given number of those events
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
