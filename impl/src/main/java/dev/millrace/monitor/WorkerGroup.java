package dev.millrace.monitor;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Workers that stand at the same place, in a {@link Diagnosis}. Millrace implements this, and may
 * add methods.
 */
public interface WorkerGroup {
  /** {@return the names of their threads} */
  List<String> threads();

  /** {@return the labels of their tasks, each once} */
  List<String> labels();

  /** {@return whether they wait for something} If not, they compute. */
  boolean waiting();

  /**
   * {@return the innermost frame of the user's code} That is the first which belongs to neither the
   * JDK, Millrace nor a well-known library; or else the first of such a library.
   */
  Optional<StackTraceElement> userFrame();

  /** {@return the stack of the worker whose task is oldest, up to 128 frames} */
  List<StackTraceElement> stack();

  /** {@return how long that task has run} Without timing, it is the least that is certain. */
  Duration longestRun();

  /** {@return the lock that they wait for, as its class and identity hash} */
  Optional<String> lock();

  /** {@return the name of the thread that holds that lock} */
  Optional<String> lockOwner();

  /** {@return the stack of that thread, or else an empty list} */
  List<StackTraceElement> lockOwnerStack();

  /** {@return the same as plain values, as {@link PoolStats#toMap} describes} */
  default Map<String, Object> toMap() {
    return new PlainMap()
        .put("threads", threads())
        .put("labels", labels())
        .put("waiting", waiting())
        .putIfPresent("userFrame", userFrame().map(StackTraceElement::toString))
        .putStack("stack", stack())
        .putMillis("longestRunMillis", Optional.of(longestRun()))
        .putIfPresent("lock", lock())
        .putIfPresent("lockOwner", lockOwner())
        .putStack("lockOwnerStack", lockOwnerStack())
        .build();
  }
}
