package dev.millrace.task;

import dev.millrace.time.Stamp;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/** The job of a task that has a future, a label of its own, a priority or an agent's wrapper. */
public sealed class DetailedJob extends Job permits BoundedJob {
  private final Runnable body;
  private final @Nullable Future<?> future;
  private final Object label;
  private final int priority;

  /**
   * Makes a job.
   *
   * @param body {@code decorated} inside any Java agent's wrapper
   * @param future the pool's own future that it is, or any future that it hides
   */
  public DetailedJob(
      Runnable submitted,
      Runnable decorated,
      Runnable body,
      @Nullable Future<?> future,
      Object label,
      int priority,
      @Nullable Stamp stamp) {
    super(submitted, decorated, stamp);
    this.body = body;
    this.future = future;
    this.label = label;
    this.priority = priority;
  }

  DetailedJob(DetailedJob other) {
    super(other);
    this.body = other.body;
    this.future = other.future;
    this.label = other.label;
    this.priority = other.priority;
  }

  @Override
  Runnable body() {
    return body;
  }

  @Override
  public @Nullable Future<?> future() {
    return future;
  }

  @Override
  public Object label() {
    return label;
  }

  @Override
  public int priority() {
    return priority;
  }
}
