package dev.millrace.task;

import dev.millrace.policy.Prioritized;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/** A future that shows the priority of the task inside it. */
class PrioritizedFuture<V extends @Nullable Object> extends SpinningFuture<V>
    implements Prioritized {
  private final int priority;

  PrioritizedFuture(Callable<V> callable, Object label, FutureContext context, int priority) {
    super(callable, label, context);
    this.priority = priority;
  }

  @Override
  public final int priority() {
    return priority;
  }
}
