package dev.millrace.monitor;

import static java.util.stream.Collectors.joining;

/**
 * Hears of a pool's alarms, one at a time, on a daemon thread that does nothing else. If it is
 * slow, later alarms of that pool are late. If it throws, that is logged. Neither touches the pool.
 */
@FunctionalInterface
public interface AlarmListener {
  /**
   * Takes an alarm.
   *
   * @param alarm one that is raised, repeated or cleared
   */
  void onAlarm(Alarm alarm);

  /**
   * {@return the default listener} It logs to the {@link System.Logger} named {@code dev.millrace}.
   */
  static AlarmListener logging() {
    return alarm ->
        System.getLogger("dev.millrace")
            .log(
                alarm.cleared() ? System.Logger.Level.INFO : System.Logger.Level.WARNING,
                alarm
                    + alarm.stack().stream()
                        .map(frame -> System.lineSeparator() + "\tat " + frame)
                        .collect(joining()),
                alarm.failure().orElse(null));
  }
}
