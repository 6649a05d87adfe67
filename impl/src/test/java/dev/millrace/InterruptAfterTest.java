package dev.millrace;

import static java.util.concurrent.TimeUnit.HOURS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.policy.Growth;
import dev.millrace.policy.Queueing;
import dev.millrace.support.Await;
import dev.millrace.support.Gate;
import dev.millrace.support.Letter;
import dev.millrace.support.Task;
import java.nio.channels.spi.AbstractInterruptibleChannel;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.ThreadPoolExecutor;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** {@code interruptAfter}. {@code TimeBoundsModelTest} has its races. */
class InterruptAfterTest {
  private static final Duration BOUND = Duration.ofMillis(10);

  @AutoClose final PoolFixture fixture = new PoolFixture();

  @OnEachOrder
  void aTaskIsInterruptedAfterItsTimeAndCounted(Growth growth, Queueing queueing) {
    MillraceExecutor pool = fixture.build(builder().growth(growth).queueing(queueing));
    long start = System.nanoTime();

    Future<Boolean> hung = pool.submit(() -> new CountDownLatch(1).await(1, HOURS));

    assertThatThrownBy(() -> PoolFixture.get(hung)).hasCauseInstanceOf(InterruptedException.class);
    assertThat(System.nanoTime() - start).isGreaterThan(BOUND.toNanos());
    assertThat(pool.stats().interrupted()).isEqualTo(1);
    assertThat(pool.stats().toString()).contains("1 interrupted");
  }

  @Test
  void aTaskThatGoesOnIsNotInterruptedAgain() throws Exception {
    MillraceExecutor pool = fixture.build(builder().threads(2));
    Gate cleared = fixture.gate();
    Future<Boolean> stubborn =
        pool.submit(
            () -> {
              Await.until("it is interrupted", Thread::interrupted);
              cleared.pass();
              return Thread.interrupted();
            });
    cleared.awaitArrivals(1);

    PoolFixture.get(pool.submit(() -> Await.until("a later check has come", Thread::interrupted)));
    cleared.open();

    assertThat(PoolFixture.get(stubborn)).isFalse();
    assertThat(pool.stats().interrupted()).isEqualTo(2);
  }

  @Test
  void neitherTheWaitNorAHookCountsAsRunning() throws Exception {
    Gate hook = fixture.gate();
    Task held = Task.empty();
    MillraceExecutor pool =
        fixture.own(
            new MillraceExecutor(builder().threads(2)) {
              @Override
              protected void beforeExecute(Thread thread, Runnable task) {
                if (task == held) {
                  hook.pass();
                }
              }
            });
    pool.execute(held);
    hook.awaitArrivals(1);

    PoolFixture.get(pool.submit(() -> Await.until("it is interrupted", Thread::interrupted)));
    pool.resize(limits -> limits.withInterruptAfter(null));
    hook.open();

    assertThat(held.awaitRun().endedInterrupted()).isFalse();
  }

  @Test
  void aBoundThatIsSetLaterReachesATaskThatAlreadyHangs() throws Exception {
    MillraceExecutor pool =
        fixture.build(fixture.builder(1, 1, 5).expireAfter(Duration.ofHours(1)));
    Future<?> hung = pool.submit(() -> Await.until("it is interrupted", Thread::interrupted));
    Await.until("it runs", () -> pool.getActiveCount() == 1);

    pool.resize(limits -> limits.withInterruptAfter(BOUND));

    PoolFixture.get(hung);
    assertThat(pool.stats().interrupted()).isEqualTo(1);
  }

  static List<RejectedExecutionHandler> policiesThatRunTheTask() {
    return List.of(
        Rejections.callerRuns(),
        new ThreadPoolExecutor.CallerRunsPolicy(),
        Rejections.handOverTo(Runnable::run),
        (task, pool) -> task.run());
  }

  @ParameterizedTest
  @MethodSource("policiesThatRunTheTask")
  void aTaskThatRunsOnItsSubmitterDoesNotGetTheSubmittersInterrupt(RejectedExecutionHandler policy)
      throws Exception {
    MillraceExecutor pool = fixture.build(builder().threads(2));
    MillraceExecutor full = fixture.build(fixture.builder(1, 1, 0).rejection(policy));
    fixture.occupy(full, 1);
    Gate inside = fixture.gate();
    Task rejected = Task.of(inside::pass);
    Future<?> submitter =
        pool.submit(
            () -> {
              full.execute(rejected);
              Await.until("its own interrupt comes", Thread::interrupted);
            });
    inside.awaitArrivals(1);

    PoolFixture.get(pool.submit(() -> Await.until("a later check has come", Thread::interrupted)));
    inside.open();

    PoolFixture.get(submitter);
    assertThat(rejected.endedInterrupted()).isFalse();
  }

  @Test
  void anInterruptThatWasHeldBackComesAsSoonAsTheRejectedTaskEnds() throws Exception {
    MillraceExecutor pool =
        fixture.build(
            fixture
                .builder(1, 1, 0)
                .interruptAfter(Duration.ofHours(1))
                .rejection(Rejections.callerRuns()));
    Gate inside = fixture.gate();
    Task rejected = Task.of(inside::pass);
    Future<Boolean> submitter =
        pool.submit(
            () -> {
              pool.execute(rejected);
              return Thread.interrupted();
            });
    inside.awaitArrivals(1);

    pool.resize(limits -> limits.withInterruptAfter(BOUND));
    Await.until("the interrupt is due", () -> pool.stats().interrupted() == 1);
    inside.open();

    assertThat(PoolFixture.get(submitter)).isTrue();
    assertThat(rejected.endedInterrupted()).isFalse();
  }

  @Test
  void aHandlerStillSeesTheInterruptOfShutdownNow() throws Exception {
    CompletableFuture<Boolean> seen = new CompletableFuture<>();
    MillraceExecutor pool =
        fixture.build(
            builder()
                .rejection((task, full) -> seen.complete(Thread.currentThread().isInterrupted())));
    Gate timedOut = fixture.gate();
    pool.execute(
        () -> {
          Await.until("it is interrupted", Thread::interrupted);
          timedOut.pass();
          pool.execute(Task.empty());
        });
    timedOut.awaitArrivals(1);

    pool.shutdownNow();
    timedOut.open();

    assertThat(PoolFixture.get(seen)).isTrue();
  }

  @Test
  void aChannelThatIsSlowToCloseDelaysNoOtherInterrupt() throws Exception {
    MillraceExecutor pool =
        fixture.build(fixture.builder(2, 2, 5).interruptAfter(Duration.ofHours(1)));
    Gate reading = fixture.gate();
    Gate closing = fixture.gate();
    class HungChannel extends AbstractInterruptibleChannel {
      void read() {
        begin();
        reading.pass();
      }

      @Override
      protected void implCloseChannel() {
        closing.pass();
      }
    }
    pool.execute(new HungChannel()::read);
    reading.awaitArrivals(1);
    pool.resize(limits -> limits.withInterruptAfter(BOUND));
    closing.awaitArrivals(1);

    PoolFixture.get(pool.submit(() -> Await.until("it is interrupted", Thread::interrupted)));

    assertThat(pool.stats().interrupted()).isEqualTo(2);
  }

  @Test
  void aCallbackOfAnExpiredFutureDelaysNoInterrupt() throws Exception {
    MillraceExecutor pool =
        fixture.build(fixture.builder(1, 1, 5).expireAfter(Duration.ofHours(1)));
    Future<?> hung = pool.submit(() -> Await.until("it is interrupted", Thread::interrupted));
    Await.until("it runs", () -> pool.stats().queueWait().orElseThrow().count() == 1);
    Gate callback = fixture.gate();
    pool.resize(limits -> limits.withExpireAfter(BOUND));
    pool.execute(new Letter(callback::pass));
    callback.awaitArrivals(1);

    pool.resize(limits -> limits.withInterruptAfter(BOUND));

    assertThat(PoolFixture.get(hung)).isNull();
  }

  private PoolBuilder builder() {
    return fixture.builder(1, 1, 5).interruptAfter(BOUND);
  }
}
