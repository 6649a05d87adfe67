package dev.millrace.monitor;

import static java.util.stream.Collectors.joining;

/**
 * Receives a pool's alarms, one at a time, on a helper thread of that pool. A slow listener delays
 * only that pool's later alarms, and an exception is logged. Neither affects the pool's tasks.
 */
@FunctionalInterface
public interface AlarmListener {
  /**
   * Handles an alarm.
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
                    + alarm
                        .diagnosis()
                        .map(
                            found ->
                                System.lineSeparator() + found.summary() + " " + found.advice())
                        .orElse("")
                    + alarm.stack().stream()
                        .map(frame -> System.lineSeparator() + "\tat " + frame)
                        .collect(joining()),
                alarm.failure().orElse(null));
  }
}
