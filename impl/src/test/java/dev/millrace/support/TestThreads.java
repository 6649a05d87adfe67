package dev.millrace.support;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.Stream;

/**
 * Owns the threads and gates of one test. Closing it ends the threads, and fails the test if one
 * survives or died of anything but a {@link Planted} failure.
 */
public class TestThreads implements AutoCloseable {
  static {
    // Each resize is logged, and the tests make thousands.
    Stream.of(Logger.getLogger("").getHandlers())
        .forEach(console -> console.setLevel(Level.WARNING));
  }

  private final Queue<Thread> threads = new ConcurrentLinkedQueue<>();
  private final Queue<Gate> gates = new ConcurrentLinkedQueue<>();
  private final Queue<Throwable> uncaught = new ConcurrentLinkedQueue<>();
  private final AtomicInteger threadNumber = new AtomicInteger();

  /** Returns a closed gate. */
  public final Gate gate() {
    Gate gate = new Gate();
    gates.add(gate);
    return gate;
  }

  /** Returns an unstarted thread that belongs to this stage. */
  public final Thread newThread(Runnable body) {
    Thread thread = new Thread(body, "test-thread-" + threadNumber.incrementAndGet());
    thread.setDaemon(true);
    thread.setUncaughtExceptionHandler((unused, failure) -> uncaught.add(failure));
    threads.add(thread);
    return thread;
  }

  /** Starts a call on a new thread. */
  public final <T> Call<T> call(Callable<T> body) {
    return new Call<>(body, this::newThread);
  }

  /** Starts an action on a new thread. */
  public final Call<Void> start(Action body) {
    return call(
        () -> {
          body.run();
          return null;
        });
  }

  /** Runs the actions at once, each on its own thread, and waits for them all. */
  public final void race(Action... actions) throws Exception {
    race(List.of(actions));
  }

  /** Runs the action on several threads at once, and waits for them all. */
  public final void race(int copies, Action action) throws Exception {
    race(Collections.nCopies(copies, action));
  }

  private void race(List<Action> actions) throws Exception {
    CountDownLatch ready = new CountDownLatch(actions.size());
    List<Call<Void>> calls = new ArrayList<>();
    for (Action action : actions) {
      calls.add(
          start(
              () -> {
                ready.countDown();
                assertThat(ready.await(Await.PATIENCE_SECONDS, SECONDS)).isTrue();
                action.run();
              }));
    }
    for (Call<Void> call : calls) {
      call.result();
    }
  }

  /** Returns once the failure has reached a thread's uncaught-exception handler. */
  public final void awaitUncaught(Throwable failure) {
    Await.until("a handler is given " + failure, () -> uncaught.contains(failure));
  }

  /** What has reached the threads' uncaught-exception handlers so far. */
  public final List<Throwable> uncaught() {
    return List.copyOf(uncaught);
  }

  /** Stops whatever owns threads that an interrupt alone would not end. */
  protected void stopPools() {}

  @Override
  public final void close() {
    gates.forEach(Gate::open);
    stopPools();
    threads.forEach(Thread::interrupt);
    threads.forEach(Await::ended);
    assertThat(uncaught).as("uncaught failures").allMatch(Planted.class::isInstance);
  }
}
