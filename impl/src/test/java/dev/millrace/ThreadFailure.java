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
