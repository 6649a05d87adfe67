package dev.millrace.observe;

import dev.millrace.monitor.Alarm;
import dev.millrace.monitor.PoolStats;
import java.util.Optional;
import java.util.function.LongFunction;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Checks for one kind of problem. The problem may be a condition that holds now, or events that
 * happened since the last check. Only the {@link Ticker} uses it. A finding is made only on demand,
 * since taking a stack is costly.
 *
 * @param condition returns what is wrong at a given time, or null
 * @param events counts the times that it has happened
 * @param past describes a given number of those events
 * @param takeStats returns the pool at the first of those events, if it is known, and forgets it
 */
record AlarmCheck(
    Alarm.Kind kind,
    Condition condition,
    LongSupplier events,
    LongFunction<Finding> past,
    Supplier<Optional<PoolStats>> takeStats) {
  interface Condition {
    @Nullable Supplier<Finding> at(long now);
  }

  static AlarmCheck ofState(Alarm.Kind kind, Condition condition) {
    return new AlarmCheck(kind, condition, () -> 0, count -> Finding.of(""), Optional::empty);
  }

  static AlarmCheck ofEvents(Alarm.Kind kind, LongSupplier events, LongFunction<Finding> past) {
    return new AlarmCheck(kind, now -> null, events, past, Optional::empty);
  }
}
