package dev.millrace.concurrent;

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

  /** Returns a virtual thread that is like the model, but has inherited no thread-local value. */
  static Thread twinWithoutValues(Thread model, Runnable body) {
    Thread twin;
    try {
      Class<?> builders = Class.forName("java.lang.Thread$Builder");
      Object builder = Thread.class.getMethod("ofVirtual").invoke(null);
      builders.getMethod("inheritInheritableThreadLocals", boolean.class).invoke(builder, false);
      twin = (Thread) builders.getMethod("unstarted", Runnable.class).invoke(builder, body);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("A virtual thread could not be made", e);
    }
    twin.setName(model.getName());
    twin.setContextClassLoader(model.getContextClassLoader());
    twin.setUncaughtExceptionHandler(model.getUncaughtExceptionHandler());
    return twin;
  }
}
