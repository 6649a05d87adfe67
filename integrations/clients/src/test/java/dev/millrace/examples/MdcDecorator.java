package dev.millrace.examples;

import dev.millrace.policy.Decorators;
import java.util.function.UnaryOperator;
import org.slf4j.MDC;

/** Carries SLF4J's MDC from a submitter to its task. */
public final class MdcDecorator {
  private MdcDecorator() {}

  /** Returns the decorator that the guide and the Javadoc show. */
  public static UnaryOperator<Runnable> create() {
    UnaryOperator<Runnable> mdc =
        Decorators.carrying(
            MDC::getCopyOfContextMap,
            context -> {
              if (context == null) {
                MDC.clear(); // Before SLF4J 2, setContextMap need not accept null.
              } else {
                MDC.setContextMap(context);
              }
            });
    return mdc;
  }
}
