package dev.millrace.tune;

import java.util.concurrent.Callable;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;

/** What the tasks of one trial call, such as a database with so many connections. */
interface Downstream {
  /** Makes a call, once there is room for it. */
  @Nullable Object call(Callable<?> body) throws Exception;

  /** Returns one that takes so many calls at once, in order, and records how long each lasts. */
  static Downstream limitedTo(int calls, TrialRecorder log) {
    Semaphore places = new Semaphore(calls, true);
    return body -> {
      places.acquire();
      long start = System.nanoTime();
      try {
        return body.call();
      } finally {
        long nanos = System.nanoTime() - start;
        places.release();
        log.calledDownstream(nanos);
      }
    };
  }
}
