package dev.millrace.policy;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Decorators that carry a submitter's context to its task. Each reads the context when the task is
 * submitted, and puts it in place while the task runs. Then it restores what that thread had
 * before, even if the task throws, and even if that thread is the submitter itself.
 *
 * <p>To carry every {@code TransmittableThreadLocal} without that library's agent, use the
 * decorator {@code task -> TtlRunnable.get(task, false, true)}.
 */
public final class Decorators {
  private Decorators() {}

  /**
   * {@return a decorator that carries these variables} Their values are shared, not copied.
   *
   * @param variables what the task should see as its submitter did
   */
  public static UnaryOperator<Runnable> carrying(ThreadLocal<?>... variables) {
    List<UnaryOperator<Runnable>> carriers = new ArrayList<>();
    for (ThreadLocal<?> variable : variables) {
      carriers.add(carrier(variable));
    }
    if (carriers.size() == 1) {
      return carriers.get(0);
    }
    return task -> {
      Runnable decorated = task;
      for (UnaryOperator<Runnable> carrier : carriers) {
        decorated = carrier.apply(decorated);
      }
      return decorated;
    };
  }

  /**
   * {@return a decorator that carries a context which has accessors of its own} This one carries
   * SLF4J's MDC:
   *
   * <pre>{@code
   * UnaryOperator<Runnable> mdc =
   *     Decorators.carrying(
   *         MDC::getCopyOfContextMap,
   *         context -> {
   *           if (context == null) {
   *             MDC.clear(); // Before SLF4J 2, setContextMap need not accept null.
   *           } else {
   *             MDC.setContextMap(context);
   *           }
   *         });
   * }</pre>
   *
   * @param get reads the current thread's context
   * @param set replaces it with what {@code get} returned, so it must accept null if {@code get}
   *     can return null
   * @param <T> the context's type
   */
  @SuppressWarnings("exports") // A transitive JSpecify would be a dependency for modular users.
  public static <T extends @Nullable Object> UnaryOperator<Runnable> carrying(
      Supplier<? extends T> get, Consumer<? super T> set) {
    requireNonNull(get, "get");
    requireNonNull(set, "set");
    return task -> {
      T submitters = get.get();
      return () -> {
        T own = get.get();
        try {
          set.accept(submitters);
          task.run();
        } finally {
          set.accept(own);
        }
      };
    };
  }

  private static <T> UnaryOperator<Runnable> carrier(ThreadLocal<T> variable) {
    requireNonNull(variable, "variable");
    return task -> {
      T submitters = variable.get();
      return new Carrying<>(variable, submitters, task);
    };
  }

  /** Smaller and quicker than the general form, which calls two functions. */
  private static final class Carrying<T> implements Runnable {
    private final ThreadLocal<T> variable;
    private final T submitters;
    private final Runnable task;

    Carrying(ThreadLocal<T> variable, T submitters, Runnable task) {
      this.variable = variable;
      this.submitters = submitters;
      this.task = task;
    }

    @Override
    public void run() {
      T own = variable.get();
      try {
        variable.set(submitters);
        task.run();
      } finally {
        variable.set(own);
      }
    }
  }
}
