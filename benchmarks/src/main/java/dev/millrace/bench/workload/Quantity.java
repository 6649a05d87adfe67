package dev.millrace.bench.workload;

import dev.millrace.toolkit.Text;
import java.util.Locale;

/** What {@code --sweep} can vary. */
public enum Quantity {
  /** The pool's threads. */
  WORKERS(1, 4_096),
  /** The threads that hand it tasks. */
  SUBMITTERS(1, 1_024),
  /** The length of a task, in nanoseconds. */
  TASK(0, 10_000_000);

  private final long least;
  private final long most;

  Quantity(long least, long most) {
    this.least = least;
    this.most = most;
  }

  /** Returns its lowest value. */
  public long least() {
    return least;
  }

  /** Returns its highest value. */
  public long most() {
    return most;
  }

  /** Returns a value as a user types it, such as {@code 4} or {@code 50us}. */
  public String label(long value) {
    if (this != TASK || value == 0) {
      return String.valueOf(value);
    }
    if (value % 1_000_000 == 0) {
      return value / 1_000_000 + "ms";
    }
    return value % 1_000 == 0 ? value / 1_000 + "us" : value + "ns";
  }

  /** Returns a value in words, such as "4 workers" or "a 50 us task". */
  String phrase(long value) {
    return switch (this) {
      case WORKERS -> Text.count(value, "worker");
      case SUBMITTERS -> Text.count(value, "submitter");
      case TASK ->
          value == 0 ? "an empty task" : "a " + label(value).replaceFirst("\\D", " $0") + " task";
    };
  }

  /** Returns its name on the command line and in run folders. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
