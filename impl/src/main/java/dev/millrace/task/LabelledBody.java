package dev.millrace.task;

import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/** Carries the label of a timer whose task is hidden by wrappers, or has a label of the user's. */
public abstract sealed class LabelledBody {
  final Object label;

  private LabelledBody(Object label) {
    this.label = label;
  }

  /** Returns the body with a label. */
  public static Runnable of(Object label, Runnable body) {
    return label == body.getClass() ? body : new OfRunnable(label, body);
  }

  /** Returns the body with a label. */
  public static <V extends @Nullable Object> Callable<V> of(Object label, Callable<V> body) {
    return label == body.getClass() ? body : new OfCallable<>(label, body);
  }

  @Override
  public final String toString() {
    return Labels.text(label);
  }

  private static final class OfRunnable extends LabelledBody implements Runnable {
    private final Runnable body;

    OfRunnable(Object label, Runnable body) {
      super(label);
      this.body = body;
    }

    @Override
    public void run() {
      body.run();
    }
  }

  private static final class OfCallable<V extends @Nullable Object> extends LabelledBody
      implements Callable<V> {
    private final Callable<V> body;

    OfCallable(Object label, Callable<V> body) {
      super(label);
      this.body = body;
    }

    @Override
    public V call() throws Exception {
      return body.call();
    }
  }
}
