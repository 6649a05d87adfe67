package dev.millrace;

import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.concurrent.Parking;
import dev.millrace.concurrent.SystemParking;
import dev.millrace.engine.FlatPath;
import dev.millrace.support.Await;
import dev.millrace.support.Gate;
import dev.millrace.support.ObjectGraph;
import java.lang.ref.WeakReference;
import java.lang.reflect.Proxy;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Future;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Which way a task takes, seen from the stack. */
class FlatPathTest {
  @AutoClose final PoolFixture fixture = new PoolFixture();

  @Test
  void aBuildersPoolQueuesByTheFlatPath() throws Exception {
    List<String> wakers = new CopyOnWriteArrayList<>();
    PoolBuilder builder = fixture.builder(1, 1, 10);
    builder.parking =
        (Parking)
            Proxy.newProxyInstance(
                getClass().getClassLoader(),
                new Class<?>[] {Parking.class},
                (proxy, method, arguments) -> {
                  if (method.getName().equals("unpark")) {
                    wakers.addAll(callers());
                  }
                  return method.invoke(Parking.SYSTEM, arguments);
                });
    MillraceExecutor pool = fixture.build(builder);
    Await.parked(PoolFixture.get(pool.submit(Thread::currentThread)));

    pool.execute(() -> {});

    assertThat(wakers).contains(FlatPath.class.getName() + ".tryAdmit");
  }

  @Test
  void aBusyWorkerOfABuildersPoolTakesByTheFlatPathAndCallsNoHook() throws Exception {
    MillraceExecutor pool = fixture.build(fixture.builder(1, 1, 10));
    Gate gate = fixture.occupy(pool, 1);
    Future<List<String>> stack = pool.submit(FlatPathTest::callers);

    gate.open();

    assertThat(PoolFixture.get(stack))
        .contains("dev.millrace.engine.Worker.runDirectly")
        .doesNotContain("dev.millrace.engine.TaskRunner.runBetweenHooks");
  }

  @Test
  void aFutureThatIsNeverExecutedIsNotKeptByItsThread() throws Exception {
    MillraceExecutor pool = fixture.build(fixture.builder(1, 1, 10));
    List<Callable<String>> tasks = List.of(() -> "late");

    WeakReference<?> future = new WeakReference<>(pool.invokeAll(tasks, 0, NANOSECONDS).get(0));

    Await.collected(List.of(future));
  }

  @Test
  void withSpinningOffNoPartOfAPoolOrASchedulerMaySpin() throws Exception {
    MillraceExecutor pool = fixture.build(fixture.builder(1, 1, 10).spinning(false));
    MillraceScheduler scheduler =
        fixture.own(
            MillraceScheduler.builder("timers")
                .threads(1)
                .queueCapacity(1)
                .spinning(false)
                .build());

    for (Object each : List.of(pool, scheduler)) {
      assertThat(ObjectGraph.reachableFrom(each))
          .filteredOn(SystemParking.class::isInstance)
          .containsExactly(Parking.NO_SPIN);
    }
    assertThat(Parking.NO_SPIN.maySpin()).isFalse();
    assertThat(Parking.NO_SPIN.mayNap()).isFalse();
    assertThat(pool.submit(() -> "done").get(Await.PATIENCE_SECONDS, SECONDS)).isEqualTo("done");
  }

  private static List<String> callers() {
    return StackWalker.getInstance()
        .walk(frames -> frames.map(at -> at.getClassName() + "." + at.getMethodName()).toList());
  }
}
