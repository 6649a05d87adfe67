package dev.millrace.task;

import java.util.concurrent.ThreadPoolExecutor;

/** Finds out what a user's subclass of our pool overrides. */
public final class Overrides {
  private static final ClassValue<Boolean> EXECUTE =
      new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
          try {
            Class<?> declaring = type.getMethod("execute", Runnable.class).getDeclaringClass();
            return declaring.getSuperclass() != ThreadPoolExecutor.class; // That of our own class.
          } catch (NoSuchMethodException | LinkageError unreadable) {
            return true;
          }
        }
      };

  private Overrides() {}

  /** Whether a task may pass through a user's code on its way into such a pool. */
  public static boolean execute(Class<? extends ThreadPoolExecutor> type) {
    return EXECUTE.get(type);
  }
}
