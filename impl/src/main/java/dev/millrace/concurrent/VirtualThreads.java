package dev.millrace.concurrent;

import java.util.concurrent.ThreadFactory;

/** Virtual threads, for code that is compiled for Java 17. */
final class VirtualThreads {
  private VirtualThreads() {}

  /**
   * Java 17 has no {@code Thread.isVirtual}, but all virtual threads share one named group. A
   * platform thread in a group of the same name is mistaken for one, and merely does not spin.
   */
  static boolean seemsVirtual(Thread thread) {
    ThreadGroup group = thread.getThreadGroup();
    return group != null && "VirtualThreads".equals(group.getName());
  }

  /** The exact test, which is too slow for a path that spins. */
  static boolean isVirtual(Thread thread) {
    try {
      return seemsVirtual(thread) && (Boolean) Thread.class.getMethod("isVirtual").invoke(thread);
    } catch (ReflectiveOperationException onJava17) {
      return false;
    }
  }

  /** Returns a factory of virtual threads that inherit no thread-local value. */
  static ThreadFactory factoryWithoutValues() {
    try {
      Class<?> builders = Class.forName("java.lang.Thread$Builder");
      Object builder = Thread.class.getMethod("ofVirtual").invoke(null);
      builders.getMethod("inheritInheritableThreadLocals", boolean.class).invoke(builder, false);
      return (ThreadFactory) builders.getMethod("factory").invoke(builder);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("A virtual thread could not be made", e);
    }
  }

  /** Returns such a thread that is like the model. */
  static Thread twinWithoutValues(Thread model, Runnable body) {
    Thread twin = factoryWithoutValues().newThread(body);
    twin.setName(model.getName());
    twin.setContextClassLoader(model.getContextClassLoader());
    twin.setUncaughtExceptionHandler(model.getUncaughtExceptionHandler());
    return twin;
  }
}
