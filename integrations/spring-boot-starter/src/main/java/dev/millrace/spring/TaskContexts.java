package dev.millrace.spring;

import dev.millrace.policy.Decorators;
import io.micrometer.context.ContextSnapshotFactory;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.FutureTask;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.slf4j.MDC;
import org.springframework.util.ClassUtils;

/** Carries the MDC and the trace from a submitter to its task, or else nothing. */
final class TaskContexts {
  /** Enough to see past Spring's executors, and a proxy or two around them. */
  private static final int FRAMES_TO_SUBMITTER = 48;

  private final @Nullable UnaryOperator<Runnable> carrier;

  TaskContexts(boolean propagates) {
    carrier = propagates ? newCarrier() : null;
  }

  boolean carriesAny() {
    return carrier != null;
  }

  /** Returns the body inside the calling thread's context, if that is the task's own. */
  Runnable around(Object task, Runnable body) {
    return carrier == null || (!(task instanceof FutureTask<?>) && isReleasingStage())
        ? body
        : carrier.apply(body);
  }

  /**
   * Whether a {@code CompletableFuture} is submitting a stage that had to wait. This thread has
   * completed the stage before it, and may be serving another request. Only the stack shows that,
   * since executors and decorators wrap the stage.
   */
  private static boolean isReleasingStage() {
    return StackWalker.getInstance()
        .walk(
            frames ->
                frames
                    .limit(FRAMES_TO_SUBMITTER)
                    .anyMatch(
                        frame ->
                            frame.getClassName().startsWith(CompletableFuture.class.getName())
                                && frame.getMethodName().equals("claim")));
  }

  /** The trace is inside, since opening its scope writes to the MDC. */
  private static UnaryOperator<Runnable> newCarrier() {
    UnaryOperator<Runnable> mdc =
        Decorators.carrying(MDC::getCopyOfContextMap, TaskContexts::setMdc);
    if (!ClassUtils.isPresent(
        "io.micrometer.context.ContextSnapshotFactory", TaskContexts.class.getClassLoader())) {
      return mdc;
    }
    UnaryOperator<Runnable> trace = Tracing.decorator();
    return task -> mdc.apply(trace.apply(task));
  }

  private static void setMdc(@Nullable Map<String, String> context) {
    if (context == null) {
      MDC.clear();
    } else {
      MDC.setContextMap(context);
    }
  }

  /** A class of its own, so that it is loaded only if Micrometer's library is there. */
  private static final class Tracing {
    /** Other libraries register their state there too, such as the session's security context. */
    private static final Set<Object> KEYS =
        Set.of("micrometer.observation", "micrometer.tracing", "micrometer.tracing.baggage");

    static UnaryOperator<Runnable> decorator() {
      ContextSnapshotFactory snapshots =
          ContextSnapshotFactory.builder().captureKeyPredicate(KEYS::contains).build();
      return task -> snapshots.captureAll().wrap(task);
    }
  }
}
