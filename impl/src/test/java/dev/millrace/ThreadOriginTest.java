package dev.millrace;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.monitor.Alarms;
import dev.millrace.support.Await;
import dev.millrace.support.Planted;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.FutureTask;
import java.util.concurrent.ThreadFactory;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A builder's threads depend on where the pool was built, and not on who submits to it. */
class ThreadOriginTest {
  @AutoClose final PoolFixture fixture = new PoolFixture();
  private final ClassLoader application = new ClassLoader("application", null) {};
  private final ClassLoader visitor = new ClassLoader("visitor", null) {};
  private final ThreadGroup home = new ThreadGroup("home");

  static Stream<Named<Supplier<ExecutorService>>> pools() {
    return Stream.of(
        Named.of("pool", () -> MillraceExecutors.fixed("p", 1, 5)),
        Named.of("single", () -> MillraceExecutors.single("p", 5)),
        Named.of("cached", () -> MillraceExecutors.cached("p", 1)),
        Named.of("scheduler", () -> MillraceExecutors.scheduled("p", 1, 5)));
  }

  @ParameterizedTest
  @MethodSource("pools")
  void aWorkerHasTheLoaderAndGroupOfTheBuilder(Supplier<ExecutorService> kind) throws Exception {
    Thread worker = workerStartedByVisitor(build(kind));

    assertThat(worker.getContextClassLoader()).isSameAs(application);
    assertThat(worker.getThreadGroup()).isSameAs(home);
    assertThat(worker.isDaemon()).isFalse();
    assertThat(worker.getPriority()).isEqualTo(Thread.NORM_PRIORITY);
  }

  @Test
  void aFactorysThreadInheritsTheBuildersLoader() throws Exception {
    ExecutorService pool = build(() -> fixture.builder(1, 1, 1).build());

    assertThat(workerStartedByVisitor(pool).getContextClassLoader()).isSameAs(application);
  }

  @Test
  void aFactoryMayChooseAnotherLoader() throws Exception {
    ThreadFactory choosy =
        body -> {
          Thread thread = fixture.newThread(body);
          thread.setContextClassLoader(visitor);
          return thread;
        };
    ExecutorService pool = build(() -> fixture.builder(1, 1, 1).threadFactory(choosy).build());

    assertThat(workerStartedByVisitor(pool).getContextClassLoader()).isSameAs(visitor);
  }

  @Test
  void aSuccessorDoesNotTakeAfterTheWorkerThatDied() throws Exception {
    ExecutorService pool = build(() -> fixture.builder(1, 1, 1).build());

    pool.execute(
        () -> {
          Thread.currentThread().setContextClassLoader(visitor);
          new Planted.Fault().raise();
        });

    assertThat(PoolFixture.get(pool.submit(Thread::currentThread)).getContextClassLoader())
        .isSameAs(application);
  }

  @Test
  void theAlarmThreadHasTheBuildersLoaderAndGroup() throws Exception {
    CompletableFuture<Thread> listener = new CompletableFuture<>();
    Alarms alarms =
        Alarms.none().onFailures().reportTo(alarm -> listener.complete(Thread.currentThread()));
    ExecutorService pool = build(() -> fixture.builder(1, 1, 1).alarms(alarms).build());

    pool.execute(new Planted.Fault()::raise);

    assertThat(PoolFixture.get(listener).getContextClassLoader()).isSameAs(application);
    assertThat(PoolFixture.get(listener).getThreadGroup()).isSameAs(home);
  }

  @Test
  @SuppressWarnings("removal")
  void aPoolOutlivesTheGroupThatItWasBuiltIn() throws Exception {
    home.setDaemon(true); // On Java 17, it is destroyed as the building thread ends.
    ExecutorService pool = build(() -> MillraceExecutors.fixed("p", 1, 5));

    assertThat(PoolFixture.get(pool.submit(() -> 1))).isEqualTo(1);
  }

  private ExecutorService build(Supplier<ExecutorService> kind) throws Exception {
    return fixture.own(callIn(home, application, kind::get));
  }

  private Thread workerStartedByVisitor(ExecutorService pool) throws Exception {
    return callIn(
        new ThreadGroup("elsewhere"),
        visitor,
        () -> {
          Thread worker = PoolFixture.get(pool.submit(Thread::currentThread));
          assertThat(Thread.currentThread().getContextClassLoader()).isSameAs(visitor);
          return worker;
        });
  }

  @SuppressWarnings("ThreadPriorityCheck")
  private static <T> T callIn(ThreadGroup group, ClassLoader loader, Callable<T> body)
      throws Exception {
    FutureTask<T> call = new FutureTask<>(body);
    Thread thread = new Thread(group, call);
    thread.setContextClassLoader(loader);
    thread.setDaemon(true);
    thread.setPriority(Thread.MIN_PRIORITY);
    thread.start();
    Await.ended(thread);
    return call.get();
  }
}
