package dev.millrace.policy;

import static dev.millrace.policy.LimitType.AMOUNT_OR_OFF;
import static dev.millrace.policy.LimitType.COUNT;
import static dev.millrace.policy.LimitType.POSITIVE_COUNT;
import static dev.millrace.policy.LimitType.TIME;
import static dev.millrace.policy.LimitType.TIME_OR_OFF;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The limits that a {@link PoolLimits} holds. Properties, JMX, the console and the Spring Boot
 * starter take their names and their rules from here. A later version may add others.
 */
public enum Limit {
  // The key, the type, the words that mark a mistyped key, and the other spellings.

  /** The threads to keep when idle. */
  CORE_THREADS("coreThreads", COUNT, "core|thread|size", "coreSize|threads|size"),

  /** The most threads. */
  MAX_THREADS("maxThreads", POSITIVE_COUNT, "max|thread|size", "maxSize"),

  /** The most tasks that may wait. */
  QUEUE_CAPACITY("queueCapacity", COUNT, "queue"),

  /** How long a thread beyond the core waits for a task before it ends. */
  KEEP_ALIVE("keepAlive", TIME, "alive"),

  /** The longest wait in a burst, in a pool that sheds load. */
  SHED_LOAD("shedLoad", TIME_OR_OFF, "^shed|shed.?load|load.?shed"),

  /** The longest predicted wait with which a task is accepted. */
  REJECT_IF_WAIT_EXCEEDS("rejectIfWaitExceeds", TIME_OR_OFF, "reject"),

  /** The longest wait after which a task is still run. */
  EXPIRE_AFTER("expireAfter", TIME_OR_OFF, "expire"),

  /** The longest run before a task is interrupted. */
  INTERRUPT_AFTER("interruptAfter", TIME_OR_OFF, "interrupt"),
  /** The most that the waiting tasks may weigh. */
  QUEUE_WEIGHT("queueWeight", AMOUNT_OR_OFF, "weight");

  final LimitType type;
  private final String key;

  // Regular expressions. They are not compiled ahead, since every pool loads this class.
  private final String lookalikes;
  private final String spellings;

  Limit(String key, LimitType type, String words) {
    this(key, type, words, key);
  }

  Limit(String key, LimitType type, String words, String otherSpellings) {
    this.key = key;
    this.type = type;
    this.lookalikes = words;
    this.spellings = otherSpellings;
  }

  /** {@return every limit's key, in order} */
  public static List<String> keys() {
    return Stream.of(values()).map(Limit::key).toList();
  }

  /**
   * {@return the limit that has exactly this key, if one has}
   *
   * @param key any
   */
  public static Optional<Limit> forKey(String key) {
    return Stream.of(values()).filter(limit -> limit.key.equals(key)).findFirst();
  }

  /** {@return its name in {@link PoolLimits#with}, such as {@code maxThreads}} */
  public String key() {
    return key;
  }

  /**
   * {@return whether a framework's property of this name sets this limit} Case and hyphens do not
   * count, and Spring's names do, so {@code max-threads} and {@code max-size} both spell {@link
   * #MAX_THREADS}. {@link PoolLimits#with} takes only the {@link #key}.
   *
   * @param name the last part of a property's name
   */
  public boolean isSpelled(String name) {
    return name.replace("-", "").matches("(?i)" + key + "|" + spellings);
  }

  /**
   * {@return whether a name could be a mistyped key of this limit}
   *
   * @param name any
   */
  public boolean resembles(String name) {
    return name.matches("(?i).*(" + lookalikes + ").*");
  }

  /**
   * Throws unless this limit can have a value, whatever the other limits are.
   *
   * @param text the value, as {@link PoolLimits#with} reads it
   * @throws IllegalArgumentException naming the key and what it takes
   */
  public void check(String text) {
    type.parse(key, text.strip()).ifPresent(value -> type.checked(key, value));
  }
}
