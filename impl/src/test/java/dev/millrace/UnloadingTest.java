package dev.millrace;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.monitor.Alarms;
import dev.millrace.policy.Growth;
import dev.millrace.policy.Queueing;
import dev.millrace.support.Action;
import dev.millrace.support.Await;
import java.lang.ref.Reference;
import java.lang.ref.WeakReference;
import java.net.URL;
import java.net.URLClassLoader;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.Semaphore;
import java.util.function.Consumer;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * An application that has been undeployed can be unloaded, though the threads that it used live on.
 */
class UnloadingTest {
  @AutoClose final PoolFixture fixture = new PoolFixture();

  @ParameterizedTest
  @ValueSource(
      classes = {InvokeAllOutOfTime.class, SchedulerInvokeAllOutOfTime.class, Overload.class})
  void aTerminatedPoolLeavesNothingOnTheThreadThatUsedIt(Class<?> application) throws Exception {
    Await.collected(List.of(runAndUndeploy(application, null)));
  }

  @Test
  void aSharedPoolDoesNotKeepTheApplicationThatStartedItsWorker() throws Exception {
    MillraceExecutor shared = fixture.own(MillraceExecutors.fixed("shared", 1, 5));

    Await.collected(List.of(runAndUndeploy(Visitor.class, shared)));

    assertThat(shared.getPoolSize()).isEqualTo(1);
  }

  /** Runs the class on this thread, in a loader that has its own copy of Millrace. */
  @SuppressWarnings("unchecked")
  private static Reference<ClassLoader> runAndUndeploy(Class<?> application, ExecutorService shared)
      throws Exception {
    URL[] classes = {locationOf(MillraceExecutor.class), locationOf(application)};
    Thread current = Thread.currentThread();
    ClassLoader own = current.getContextClassLoader();
    try (URLClassLoader loader =
        new URLClassLoader(classes, ClassLoader.getPlatformClassLoader())) {
      current.setContextClassLoader(loader);
      Object instance = loader.loadClass(application.getName()).getConstructor().newInstance();
      ((Consumer<ExecutorService>) instance).accept(shared);
      return new WeakReference<>(loader);
    } finally {
      current.setContextClassLoader(own);
    }
  }

  private static URL locationOf(Class<?> type) {
    return type.getProtectionDomain().getCodeSource().getLocation();
  }

  /** It sees only the JDK, Millrace and these tests, so it cannot use AssertJ. */
  public abstract static class Application implements Consumer<ExecutorService> {
    abstract void run(ExecutorService shared) throws Exception;

    @Override
    public void accept(ExecutorService shared) {
      Action run = () -> run(shared);
      run.runUnchecked();
    }

    static void invokeAllOutOfTime(ExecutorService pool) throws InterruptedException {
      pool.invokeAll(List.of(() -> 1), 0, SECONDS);
      pool.shutdown();
      Await.termination(pool);
    }
  }

  public static class InvokeAllOutOfTime extends Application {
    @Override
    void run(ExecutorService shared) throws Exception {
      invokeAllOutOfTime(MillraceExecutors.fixed("p", 1, 5));
    }
  }

  public static class SchedulerInvokeAllOutOfTime extends Application {
    @Override
    void run(ExecutorService shared) throws Exception {
      invokeAllOutOfTime(new MillraceScheduler(1));
    }
  }

  /** Passes through every thread-local that a submitter can reach. */
  public static class Overload extends Application {
    @Override
    @SuppressWarnings("FutureReturnValueIgnored")
    void run(ExecutorService shared) throws Exception {
      CountDownLatch alarmed = new CountDownLatch(1);
      MillraceExecutor pool =
          MillraceExecutor.builder("p")
              .threads(1, 1)
              .queueCapacity(1)
              .growth(Growth.THREADS_FIRST)
              .queueing(Queueing.WORK_STEALING)
              .alarms(
                  Alarms.none()
                      .onRunAbove(Duration.ofMillis(1))
                      .reportTo(alarm -> alarmed.countDown()))
              .jmx()
              .build();
      pool.invokeAny(List.of(() -> 1));
      Semaphore release = new Semaphore(0);
      pool.execute(release::acquireUninterruptibly);
      for (RejectedExecutionHandler handler :
          List.of(
              Rejections.callerRuns(),
              Rejections.discard(),
              Rejections.waitUpTo(Duration.ofMillis(1)))) {
        pool.setRejectedExecutionHandler(handler);
        try {
          pool.submit(() -> 1);
          pool.submit(() -> 1);
        } catch (RejectedExecutionException expected) {
          // The last handler gives up.
        }
      }
      Await.until("an alarm comes", () -> alarmed.getCount() == 0);
      release.release();
      pool.shutdown();
      Await.termination(pool);
    }
  }

  public static class Visitor extends Application {
    @Override
    void run(ExecutorService shared) throws Exception {
      shared.submit(() -> 1).get();
    }
  }
}
