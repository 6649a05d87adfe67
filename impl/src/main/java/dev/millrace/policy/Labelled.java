package dev.millrace.policy;

import static java.util.Objects.requireNonNull;

/**
 * A {@code Runnable} or {@code Callable} that brings its own label, to any of Millrace's pools. It
 * suits an adapter that knows what a task is for, but does not build the pool. A pool's {@code
 * label} function overrides it, unless that returns nothing.
 *
 * <p>A scheduler runs what {@code decorateTask} returns, so a wrapper from there should extend this
 * too. Otherwise its runs are counted under the wrapper's class.
 *
 * <p>It is a class, so that a worker can read the label without running any code of the task's.
 */
public abstract class Labelled {
  private final String label;

  /**
   * Gives the task its label.
   *
   * @param label the same for all tasks of one kind
   */
  protected Labelled(String label) {
    this.label = requireNonNull(label, "label");
  }

  /** {@return what names the task in statistics, in a diagnosis and for {@code onFailure}} */
  public final String label() {
    return label;
  }
}
