package dev.millrace;

import dev.millrace.support.Planted;
import java.util.concurrent.ThreadFactory;

/** Thread factories that give a pool no running thread. */
final class ThreadFailure {
  private ThreadFailure() {}

  static ThreadFactory returningNull() {
    return body -> null;
  }

  static ThreadFactory throwing() {
    return body -> {
      throw new Planted.Fault();
    };
  }

  /** Kotlin and Groovy let a factory throw what Java would have it declare. */
  static ThreadFactory throwingChecked() {
    return body -> {
      throw ThreadFailure.<RuntimeException>undeclared(new Planted.Checked());
    };
  }

  @SuppressWarnings("unchecked") // The cast is erased, which is the point.
  private static <T extends Throwable> RuntimeException undeclared(Throwable failure) throws T {
    throw (T) failure;
  }

  static ThreadFactory unstartable() {
    return body ->
        new Thread(body) {
          @Override
          public synchronized void start() {
            throw new Planted.NoMoreThreads();
          }
        };
  }
}
