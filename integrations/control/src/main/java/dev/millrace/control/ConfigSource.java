package dev.millrace.control;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.Map;

/**
 * A place where limits are kept, for {@link PoolRegistry#follow}. Its document has keys such as
 * {@code orders.maxThreads}: a pool's name, a dot, and a key of {@link
 * dev.millrace.policy.PoolLimits#with}, in any spelling. A document that has other settings too
 * keeps them under {@code millrace.pools}. Any method that a later version adds will have a
 * default.
 *
 * <p>Keys under {@code instances.NAME} replace the general ones on {@linkplain
 * PoolRegistry#setInstance that instance}, which goes back to the general ones when its own are
 * removed. Other instances ignore them, even if they are wrong. A threshold for every pool, such as
 * {@code alarms.waitAbove}, leaves a pool that has another value of its own. {@code alarms=off}
 * turns every alarm off, except in a pool that has an {@code alarms.off} key of its own.
 *
 * <p>An unknown key is refused, with the nearest right one. So is a key with two values in one part
 * of a document, though of two properties with the same spelling the later wins. A refusal does not
 * show a stray line that could be a secret.
 *
 * <p>In a document with keys under {@code millrace}, every other key is ignored, unless the
 * document has nothing but properties of the form {@code NAME.maxThreads}. The Spring Boot
 * starter's {@code defaults} are ignored too, as are its properties that need a restart. The
 * source's status names those that are for a pool. A source knows no Spring profile or placeholder,
 * so it refuses a limit that depends on one. Unlike in the starter, {@code max-threads} does not
 * also set {@code core-threads}, except on a pool that never grows, such as a scheduler.
 *
 * <p>A document may have 50 levels and 10,000 aliases, and 16 MB once those are written out. One
 * that is stored as bytes is UTF-8, or UTF-16 with a byte order mark.
 */
public interface ConfigSource {
  /** The most characters that a document may have. */
  int LARGEST_DOCUMENT = 1 << 20;

  /** {@return how the history and the log name it} It must hold no secret. */
  String name();

  /**
   * Starts to report the document: now, and after each change. It should return soon, and keep
   * trying if the place cannot be reached.
   *
   * @param listener must be called for one version at a time, in order. It ignores a repeat
   * @return what stops the reports
   */
  AutoCloseable start(Listener listener);

  /** {@return the syntax of its text} By default, the ending of its {@link #name} gives it. */
  default DocumentFormat format() {
    return DocumentFormat.of(name());
  }

  /**
   * {@return the same source, with a format that its name does not give}
   *
   * @param format of its text
   */
  default ConfigSource as(DocumentFormat format) {
    return new FormattedSource(this, requireNonNull(format, "format"));
  }

  /** Hears what a source has found. The registry implements it, and its methods do not throw. */
  interface Listener {
    /**
     * Reports the whole document.
     *
     * @param text in the source's {@link ConfigSource#format}
     */
    void onText(String text);

    /**
     * Reports the whole document, from a place that keeps keys and values.
     *
     * @param values all of them
     */
    void onValues(Map<String, String> values);

    /**
     * Reports a document that the source itself has found to be wrong. It is recorded as refused.
     *
     * @param reason names the key and the value, and has no secret
     */
    void onInvalid(String reason);

    /**
     * Reports that the document is deleted or out of reach. The pools stay as they are.
     *
     * @param reason in words, with no secret
     */
    void onUnavailable(String reason);

    /**
     * {@return a listener for a copy that may be old} The copy applies, and the source shows as
     * stale until its next report.
     *
     * @param reason in words, with no secret
     */
    default Listener stale(String reason) {
      return this;
    }
  }

  /**
   * {@return a file of properties, YAML or JSON, by its ending} It is read twice a second, by its
   * path, so it may be replaced by a rename or through a symbolic link. A new content counts once
   * it has stood for a fifth of a second.
   *
   * <p>If your tool may pause for longer than that while it writes, write another file and rename
   * it into place.
   *
   * @param file need not exist yet
   */
  static ConfigSource file(Path file) {
    return new FileSource(requireNonNull(file, "file"));
  }
}
