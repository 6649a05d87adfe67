package dev.millrace.control;

import static java.util.Objects.requireNonNull;

import dev.millrace.control.internal.Text;

/**
 * Says that a change was refused as a whole. Its message names the source, the key, the value and
 * the reason.
 */
public final class RefusedChangeException extends IllegalArgumentException {
  private static final long serialVersionUID = 1;
  private static final int LONGEST_PART = 300;

  private final String pool;
  private final String key;
  private final String value;
  private final String reason;

  RefusedChangeException(String source, String pool, String key, String value, String reason) {
    super(
        shown(source)
            + " was refused"
            + (key.isEmpty()
                ? ""
                : " at " + shown(pool.isEmpty() ? key : pool + "." + key) + "=" + shown(value))
            + (": " + shown(reason)));
    this.pool = shown(pool);
    this.key = shown(key);
    this.value = shown(value);
    this.reason = shown(reason);
  }

  /** Refuses something for a reason that concerns no single key. */
  RefusedChangeException(String source, String reason) {
    this(source, "", "", "", reason);
  }

  /** {@return the pool's name, or an empty string if no single pool is to blame} */
  public String pool() {
    return pool;
  }

  /** {@return the key without the pool's name, or an empty string if no single key is to blame} */
  public String key() {
    return key;
  }

  /** {@return that key's value} */
  public String value() {
    return value;
  }

  /** {@return why, in words} */
  public String reason() {
    return reason;
  }

  String fullText() {
    return requireNonNull(getMessage());
  }

  private static String shown(String text) {
    return Text.cut(Text.oneLine(text), LONGEST_PART);
  }
}
