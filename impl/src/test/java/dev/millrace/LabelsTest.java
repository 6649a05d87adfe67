package dev.millrace;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.monitor.RunningTask;
import dev.millrace.policy.Decorators;
import dev.millrace.policy.Prioritized;
import dev.millrace.policy.Queueing;
import dev.millrace.support.Await;
import dev.millrace.support.Gate;
import dev.millrace.support.Planted;
import dev.millrace.support.Task;
import java.lang.ref.WeakReference;
import java.time.Duration;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.logging.LogRecord;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Labels, {@code running()} and {@code onFailure}. */
@SuppressWarnings("FutureReturnValueIgnored")
class LabelsTest {
  private static final ThreadLocal<String> TRACE = new ThreadLocal<>();

  @AutoClose final PoolFixture fixture = new PoolFixture();
  private final Gate gate = fixture.gate();

  private final class Export implements Runnable, Callable<Integer> {
    @Override
    public void run() {
      gate.pass();
    }

    @Override
    public Integer call() {
      gate.pass();
      return 1;
    }
  }

  @Test
  void anyPoolNamesItsTasksByTheirClasses() {
    List<ExecutorService> pools =
        List.of(
            fixture.own(
                new MillraceExecutor(
                    3, 3, 0, SECONDS, new LinkedBlockingQueue<>(), fixture::newThread)),
            fixture.build(fixture.builder(3, 3, 1).decorator(Decorators.carrying(TRACE))),
            fixture.own(new MillraceScheduler(3, fixture::newThread)),
            fixture.own(scheduler().threads(3).decorator(Decorators.carrying(TRACE)).build()));
    for (ExecutorService pool : pools) {
      pool.execute(new Export());
      pool.submit((Callable<Integer>) new Export());
      pool.submit(gate::pass);
    }
    gate.awaitArrivals(3 * pools.size());

    for (ExecutorService pool : pools) {
      assertThat(((ManagedPool) pool).running())
          .allMatch(
              task -> task.ranFor().isEmpty() && task.thread().getName().startsWith("test-thread"))
          .map(RunningTask::label)
          .containsExactlyInAnyOrder(
              Export.class.getName(), Export.class.getName(), "lambda in dev.millrace.LabelsTest");
    }
  }

  @Test
  void theFunctionSeesEachSubmittedObjectOnceOnItsSubmitter() throws Exception {
    Queue<Object> seen = new ConcurrentLinkedQueue<>();
    Thread submitter = Thread.currentThread();
    Function<Object, String> label =
        task -> {
          seen.add(Thread.currentThread() == submitter ? task : "another thread");
          return "named";
        };
    Callable<Integer> call = () -> 1;
    Task run = Task.empty();
    for (ExecutorService pool :
        List.of(
            fixture.build(fixture.builder(1, 1, 9).label(label)),
            fixture.own(scheduler().label(label).build()))) {
      seen.clear();

      pool.execute(run);
      pool.submit(run);
      pool.submit(call);
      pool.invokeAll(List.of(call));
      pool.invokeAny(List.of(call));

      assertThat(seen).containsExactly(run, run, call, call, call);
    }
  }

  @Test
  void aLabelThatThrowsOrIsHugeDoesNoHarm() {
    Iterator<Supplier<String>> labels =
        List.<Supplier<String>>of(
                () -> {
                  throw new AssertionError("no label");
                },
                () -> null,
                () -> "two\nlines" + "x".repeat(1 << 20))
            .iterator();
    MillraceExecutor pool =
        fixture.build(fixture.builder(3, 3, 1).label(task -> labels.next().get()));

    Collections.nCopies(3, new Export()).forEach(pool::execute);
    gate.awaitArrivals(3);

    assertThat(pool.running())
        .map(RunningTask::label)
        .containsExactlyInAnyOrder(
            Export.class.getName(), Export.class.getName(), "two lines" + "x".repeat(191) + "...");
  }

  @Test
  void noLabelOutlivesItsTask() throws Exception {
    MillraceExecutor pool = fixture.build(fixture.builder(1, 1, 1).label(task -> TRACE.get()));
    TRACE.set("request " + System.nanoTime());
    WeakReference<String> label = new WeakReference<>(TRACE.get());
    Future<?> kept = pool.submit(Task.empty());
    TRACE.remove();

    Await.collected(List.of(label));

    assertThat(PoolFixture.get(kept)).isNull();
  }

  @ParameterizedTest
  @EnumSource(Queueing.class)
  void aHangShowsInTheAgesThoughNoTaskEnds(Queueing queueing) {
    MillraceExecutor pool = fixture.build(fixture.builder(1, 1, 5).queueing(queueing).timing());
    assertThat(List.of(pool.stats().oldestWait(), pool.stats().longestRun()))
        .containsOnly(Optional.of(Duration.ZERO));
    Gate first = fixture.occupy(pool, 1);
    pool.execute(new Export());
    Await.until("the wait shows", () -> pool.stats().oldestWait().orElseThrow().toMillis() >= 20);
    pool.execute(Prioritized.runnable(queueing == Queueing.PRIORITY ? -1 : 0, Task.empty()));

    assertThat(pool.stats().oldestWait().orElseThrow().toMillis()).isGreaterThanOrEqualTo(20);
    assertThat(pool.stats().longestRun().orElseThrow().toMillis()).isGreaterThanOrEqualTo(20);
    first.open();
    gate.awaitArrivals(1);
    assertThat(pool.running().get(0).waited().orElseThrow().toMillis()).isGreaterThanOrEqualTo(20);
  }

  @Test
  void aSchedulersOldestWaitIsHowLateItsFirstTimerIs() {
    MillraceScheduler scheduler = fixture.own(scheduler().timing().build());
    fixture.occupy(scheduler, 1);
    SchedulerFixture.distant(scheduler);
    assertThat(scheduler.stats().oldestWait()).contains(Duration.ZERO);

    scheduler.execute(Task.empty());

    Await.until("it is late", () -> scheduler.stats().oldestWait().orElseThrow().toMillis() >= 5);
  }

  @Test
  void everyFailureIsHeardOnceInsideTheDecoratorsAndThenGoesItsUsualWay() throws Exception {
    Queue<List<Object>> heard = new ConcurrentLinkedQueue<>();
    MillraceExecutor pool = fixture.build(listening(fixture.builder(1, 1, 9), heard));
    MillraceScheduler scheduler =
        fixture.own(
            listening(scheduler(), heard).onPeriodicFailure((task, failure) -> false).build());
    Planted.Fault fault = new Planted.Fault();
    Runnable run = fault::raise;
    Callable<?> call = Executors.callable(run);
    FutureTask<?> own = new FutureTask<>(call);
    TRACE.set("trace 7");

    pool.execute(run);
    pool.execute(own);
    List<Future<?>> futures =
        List.of(
            own,
            pool.submit(run),
            pool.submit(call),
            pool.invokeAll(List.of(call)).get(0),
            scheduler.submit(run),
            scheduler.submit(call),
            scheduler.invokeAll(List.of(call)).get(0),
            scheduler.scheduleAtFixedRate(run, 0, 1, SECONDS));
    TRACE.remove();

    futures.forEach(
        future -> assertThatThrownBy(() -> PoolFixture.get(future)).cause().isSameAs(fault));
    fixture.awaitUncaught(fault);
    assertThat(heard).hasSize(futures.size() + 1).containsOnly(List.of("job", "trace 7", fault));
  }

  @Test
  void aListenerThatThrowsIsLoggedAndHidesNoFailure() {
    Planted.Fault fault = new Planted.Fault();
    MillraceExecutor pool =
        fixture.build(
            fixture.builder(1, 1, 1).onFailure((label, failure) -> new Planted.Fault().raise()));

    try (LogCapture log = new LogCapture()) {
      assertThatThrownBy(() -> PoolFixture.get(pool.submit(fault::raise))).cause().isSameAs(fault);
      assertThat(log.records)
          .map(LogRecord::getMessage)
          .containsExactly("The onFailure listener threw");
    }
  }

  private static <B extends BaseBuilder<B>> B listening(B builder, Queue<List<Object>> heard) {
    return builder
        .label(task -> "job")
        .decorator(Decorators.carrying(TRACE))
        .onFailure((label, failure) -> heard.add(List.of(label, TRACE.get(), failure)));
  }

  private SchedulerBuilder scheduler() {
    return MillraceScheduler.builder("test")
        .threads(1)
        .queueCapacity(9)
        .threadFactory(fixture::newThread);
  }
}
