package dev.millrace.spring;

import java.lang.ref.WeakReference;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Logs a task's failure while its context is still in place, and not again when its thread ends
 * with it.
 */
final class FailureLog implements Thread.UncaughtExceptionHandler {
  private static final Logger LOG = LoggerFactory.getLogger("dev.millrace.tasks");
  private static final ThreadLocal<@Nullable WeakReference<Throwable>> LAST_LOGGED =
      new ThreadLocal<>();

  private final String pool;

  FailureLog(String pool) {
    this.pool = pool;
  }

  void taskFailed(String label, Throwable failure) {
    LAST_LOGGED.set(new WeakReference<>(failure));
    LOG.error("Task \"{}\" of pool \"{}\" failed", label, pool, failure);
  }

  @Override
  public void uncaughtException(Thread thread, Throwable failure) {
    WeakReference<Throwable> last = LAST_LOGGED.get();
    Thread.UncaughtExceptionHandler applications = Thread.getDefaultUncaughtExceptionHandler();
    if (applications != null) {
      applications.uncaughtException(thread, failure);
    } else if (last == null || !last.refersTo(failure)) {
      LOG.error("A worker of pool \"{}\" failed", pool, failure);
    }
  }
}
