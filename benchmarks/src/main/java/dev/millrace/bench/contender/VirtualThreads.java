package dev.millrace.bench.contender;

import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** Reaches the JDK's virtual-thread executor from code compiled for a Java that has none. */
final class VirtualThreads {
  static final int FIRST_JAVA = 21;

  private VirtualThreads() {}

  static ExecutorService start() {
    try {
      return (ExecutorService)
          Executors.class.getMethod("newVirtualThreadPerTaskExecutor").invoke(null);
    } catch (ReflectiveOperationException e) {
      throw new UnsupportedOperationException("Virtual threads need Java " + FIRST_JAVA, e);
    }
  }
}
