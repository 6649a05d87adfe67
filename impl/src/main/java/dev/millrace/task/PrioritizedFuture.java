package dev.millrace.task;

import dev.millrace.policy.Prioritized;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/** A future that shows the priority of the task inside it. */
public class PrioritizedFuture<V extends @Nullable Object> extends SpinningFuture<V>
    implements Prioritized {
  private final int priority;

  public PrioritizedFuture(Callable<V> callable, FutureContext context, int priority) {
    super(callable, context);
    this.priority = priority;
  }

  @Override
  public final int priority() {
    return priority;
  }
}
