package dev.millrace.bench.workload.service;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.millrace.bench.contender.Contender;
import dev.millrace.bench.contender.Contenders;
import dev.millrace.bench.contender.Family;
import dev.millrace.bench.contender.PoolSpec;
import dev.millrace.bench.contender.SizingPools;
import dev.millrace.bench.contender.SizingSpec;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Takes every service contender through a tiny load. A run throws if a task goes missing. */
@Timeout(30)
class ServiceRunsTest {
  private static final OverloadLoad FLOOD =
      new OverloadLoad(2, 2, 0.4, 20, 1, List.of(new OverloadLoad.Phase("flood", 0.04, 3, 1)));
  private static final SizingLoad WORK =
      new SizingLoad(
          4,
          0.4,
          1,
          List.of(
              WorkKind.waits(1),
              WorkKind.thrashes(1, 2),
              WorkKind.computes(0.1),
              WorkKind.connections(1, 2)));

  static Stream<String> deadlinePools() {
    return ids(Family.DEADLINE);
  }

  static Stream<String> sizingPools() {
    return ids(Family.SIZING);
  }

  @ParameterizedTest
  @MethodSource("deadlinePools")
  void eachCallerOfAFloodIsAccountedFor(String id) throws InterruptedException {
    OverloadRun run = new OverloadRun(FLOOD);

    Outcomes seen = outcomes(run, Contenders.named(id).start(run.spec(new Spec(2))));

    assertThat(seen.callers()).isEqualTo(callers());
  }

  @Test
  void aPoolRefusesByThrowingOrThroughItsHandlerOrBothAndMayWrapTheTask()
      throws InterruptedException {
    BiConsumer<PoolSpec, Runnable> throwing =
        (spec, task) -> {
          throw new RejectedExecutionException();
        };
    BiConsumer<PoolSpec, Runnable> wrapping = (spec, task) -> spec.reject(() -> task.run());

    for (var refusal : List.of(throwing, wrapping, wrapping.andThen(throwing))) {
      assertThat(outcomesOf(refusal).refused().count()).isEqualTo(callers());
    }
  }

  @Test
  void theSkippingPoolTellsNobodyOfAStaleTask() throws InterruptedException {
    // With a deadline of 0, every task is stale.
    OverloadRun run = new OverloadRun(new OverloadLoad(2, 2, 0.4, 0, 1, FLOOD.phases()));

    Outcomes seen = outcomes(run, Contenders.named("jdk-skipping").start(run.spec(new Spec(2))));

    assertThat(seen.untold()).isEqualTo(callers());
  }

  @Test
  void aPoolThatCountsATaskTwiceFailsTheRun() {
    assertThatIllegalStateException()
        .isThrownBy(
            () ->
                outcomesOf(
                    (spec, task) -> {
                      spec.skip(task);
                      spec.reject(task);
                    }))
        .withMessageNotContaining("with 0 repeats");
  }

  @Test
  void aPoolThatLosesTasksFailsTheRun() {
    assertThatIllegalStateException()
        .isThrownBy(() -> outcomesOf((spec, task) -> {}))
        .withMessageContaining("0 ran, 0 were rejected");
  }

  @ParameterizedTest
  @MethodSource("sizingPools")
  void eachKindOfWorkIsAPhaseOfItsOwn(String id) throws InterruptedException {
    Contender contender = Contenders.named(id);
    SizingRun run =
        new SizingRun(WORK, 0.004, threads -> contender.start(new SizingSpec(new Spec(threads))));

    Timeline timeline =
        id.equals(SizingPools.BEST_FIXED)
            ? run.measureBestFixed()
            : SizingPools.adapts(contender) ? run.measureAdaptive() : run.measureFixed();

    assertThat(timeline.phases())
        .map(Timeline.Phase::name)
        .containsExactly("waits", "thrashes", "computes", "connections");
    assertThat(timeline.tasks()).isPositive();
  }

  /** Floods a pool that takes no task, and does this with each. */
  private static Outcomes outcomesOf(BiConsumer<PoolSpec, Runnable> handler)
      throws InterruptedException {
    OverloadRun run = new OverloadRun(FLOOD);
    PoolSpec spec = run.spec(new Spec(2));
    ExecutorService closed =
        new ThreadPoolExecutor(
            1,
            1,
            0,
            TimeUnit.SECONDS,
            new SynchronousQueue<>(),
            (task, pool) -> handler.accept(spec, task));
    closed.shutdown();
    return outcomes(run, closed);
  }

  private static Outcomes outcomes(OverloadRun run, ExecutorService pool)
      throws InterruptedException {
    return run.measure(pool).phases().get(0).outcomes();
  }

  private static long callers() {
    return RequestPlan.of(FLOOD).stream().filter(request -> request.arrival() >= 0).count();
  }

  private static Stream<String> ids(String family) {
    return Contenders.all().stream()
        .filter(each -> each.family().equals(family))
        .filter(each -> each.minimumJava() <= Runtime.version().feature())
        .map(Contender::id);
  }

  private record Spec(int workers) implements PoolSpec {
    @Override
    public int bound() {
      return 1_000;
    }

    @Override
    public ThreadFactory threadFactory() {
      return Executors.defaultThreadFactory();
    }

    @Override
    public void threadEnding() {}

    @Override
    public void reject(Runnable task) {
      throw new RejectedExecutionException();
    }
  }
}
