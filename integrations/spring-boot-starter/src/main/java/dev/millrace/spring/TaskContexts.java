package dev.millrace.spring;

import dev.millrace.policy.Decorators;
import io.micrometer.context.ContextSnapshotFactory;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.slf4j.MDC;
import org.springframework.util.ClassUtils;

/** The decorators that carry the MDC, and Micrometer's context where that library is present. */
final class TaskContexts {
  private TaskContexts() {}

  /** Micrometer's runs inside, since opening its trace's scope writes to the MDC. */
  static List<UnaryOperator<Runnable>> all() {
    UnaryOperator<Runnable> mdc =
        Decorators.carrying(MDC::getCopyOfContextMap, TaskContexts::setMdc);
    boolean hasMicrometer =
        ClassUtils.isPresent(
            "io.micrometer.context.ContextSnapshotFactory", TaskContexts.class.getClassLoader());
    return hasMicrometer ? List.of(mdc, Micrometer.decorator()) : List.of(mdc);
  }

  private static void setMdc(@Nullable Map<String, String> context) {
    if (context == null) {
      MDC.clear();
    } else {
      MDC.setContextMap(context);
    }
  }

  /** A class of its own, so that it is loaded only if the library is there. */
  private static final class Micrometer {
    static UnaryOperator<Runnable> decorator() {
      ContextSnapshotFactory snapshots = ContextSnapshotFactory.builder().build();
      return task -> snapshots.captureAll().wrap(task);
    }
  }
}
