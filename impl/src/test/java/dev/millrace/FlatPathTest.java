package dev.millrace;

import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.millrace.concurrent.Parking;
import dev.millrace.concurrent.SystemParking;
import dev.millrace.engine.admission.FlatPath;
import dev.millrace.support.Await;
import dev.millrace.support.Call;
import dev.millrace.support.Gate;
import dev.millrace.support.ObjectGraph;
import dev.millrace.support.TestThreads;
import java.lang.ref.WeakReference;
import java.lang.reflect.Proxy;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Future;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Which way a task takes, seen from the stack. */
class FlatPathTest {
  @AutoClose final PoolFixture fixture = new PoolFixture();
  @AutoClose final TestThreads threads = new TestThreads();

  @Test
  void aBuildersPoolQueuesByTheFlatPath() throws Exception {
    List<String> wakers = new CopyOnWriteArrayList<>();
    MillraceExecutor pool =
        fixture.build(onEachUnpark(fixture.builder(1, 1, 10), () -> wakers.addAll(callers())));
    Await.parked(PoolFixture.get(pool.submit(Thread::currentThread)));

    pool.execute(() -> {});

    assertThat(wakers).contains(FlatPath.class.getName() + ".tryQueue");
  }

  @Test
  void aBusyWorkerOfABuildersPoolTakesByTheFlatPathAndCallsNoHook() throws Exception {
    MillraceExecutor pool = fixture.build(fixture.builder(1, 1, 10));
    Gate gate = fixture.occupy(pool, 1);
    Future<List<String>> stack = pool.submit(FlatPathTest::callers);

    gate.open();

    assertThat(PoolFixture.get(stack))
        .contains("dev.millrace.engine.worker.Worker.runDirectly")
        .doesNotContain("dev.millrace.engine.worker.TaskRunner.runBetweenHooks");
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

  @Test
  void theTimeToWakeASubmitterIsNotChargedToTheNextTask() throws Exception {
    Runnable slowWakeUp = () -> Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(100));
    MillraceExecutor pool =
        fixture.build(
            onEachUnpark(fixture.builder(1, 1, 1), slowWakeUp)
                .timing()
                .rejection(Rejections.waitUpTo(Duration.ofHours(1))));
    Gate first = fixture.occupy(pool, 1);
    Gate second = threads.gate();
    pool.execute(second::pass);
    first.open();
    second.awaitArrivals(1);
    pool.execute(() -> {});
    Call<?> waiting = threads.call(() -> pool.submit(() -> {})).blocked();

    second.open();
    waiting.result();
    ContractFixture.finish(pool);

    // Of the four tasks, the last two both waited for the wake-up.
    assertThat(pool.stats().queueWait().orElseThrow().percentile(75))
        .isGreaterThan(Duration.ofMillis(90));
  }

  private static PoolBuilder onEachUnpark(PoolBuilder builder, Runnable action) {
    builder.parking =
        (Parking)
            Proxy.newProxyInstance(
                Parking.class.getClassLoader(),
                new Class<?>[] {Parking.class},
                (proxy, method, arguments) -> {
                  if (method.getName().equals("unpark")) {
                    action.run();
                  }
                  return method.invoke(Parking.SYSTEM, arguments);
                });
    return builder;
  }

  private static List<String> callers() {
    return StackWalker.getInstance()
        .walk(frames -> frames.map(at -> at.getClassName() + "." + at.getMethodName()).toList());
  }
}
