package dev.millrace;

import static java.util.concurrent.TimeUnit.DAYS;
import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.policy.DropReason;
import dev.millrace.support.Await;
import dev.millrace.support.Call;
import dev.millrace.support.Gate;
import dev.millrace.support.Letter;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Future;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

@SuppressWarnings("FutureReturnValueIgnored")
class SchedulerGracefulShutdownTest {
  private static final Duration LIMIT = Duration.ofHours(1);

  @AutoClose final PoolFixture fixture = new PoolFixture();
  private final MillraceScheduler scheduler =
      fixture.own(new MillraceScheduler(1, fixture::newThread));

  @Test
  void aDroppableTimerIsToldWhenAShutdownEndsIt() {
    for (boolean graceful : List.of(true, false)) {
      MillraceScheduler scheduler = new MillraceScheduler(1);
      scheduler.setExecuteExistingDelayedTasksAfterShutdownPolicy(graceful);
      Letter pending = new Letter();
      Letter cancelled = new Letter();
      Future<?> future = scheduler.schedule(pending, 1, HOURS);
      scheduler.schedule(cancelled, 1, HOURS).cancel(false);

      assertThat(scheduler.shutdownGracefully(Duration.ofSeconds(30)).terminated()).isTrue();

      assertThat(future).isCancelled();
      assertThat(pending.fates).containsExactly(DropReason.SHUTDOWN);
      assertThat(cancelled.fates).isEmpty();
    }
  }

  @Test
  void timersBeyondTheLimitAreCancelledAtOnceAndTheOthersRun() throws Exception {
    Gate gate = fixture.occupy(scheduler, 1);
    Future<?> last = scheduler.schedule(() -> {}, 3, DAYS);
    Future<?> later = scheduler.schedule(() -> {}, 2, DAYS);
    Future<?> late = scheduler.schedule(() -> {}, 1, DAYS);
    SchedulerFixture.distant(scheduler).cancel(false);
    Future<Integer> soon = scheduler.schedule(() -> 1, 20, MILLISECONDS);

    Call<ShutdownResult> call = fixture.call(() -> scheduler.shutdownGracefully(LIMIT));
    Await.until("they are cancelled", last::isCancelled);
    gate.open();

    assertThat(call.result().unstarted())
        .containsExactly((Runnable) late, (Runnable) later, (Runnable) last);
    assertThat(call.result().terminated()).isTrue();
    assertThat(call.result().interrupted()).isFalse();
    assertThat(late).isCancelled();
    assertThat(soon.get()).isEqualTo(1);
  }

  @Test
  void aPeriodicTaskThatMayGoOnEndsOnceItsNextRunIsBeyondTheLimit() throws Exception {
    scheduler.setContinueExistingPeriodicTasksAfterShutdownPolicy(true);
    Gate gate = fixture.gate();
    Future<?> running = scheduler.scheduleAtFixedRate(gate::pass, 0, 1, DAYS);
    gate.awaitArrivals(1);
    Future<?> pending = scheduler.scheduleAtFixedRate(() -> {}, 1, 1, DAYS);

    Call<ShutdownResult> call = fixture.call(() -> scheduler.shutdownGracefully(LIMIT));
    Await.until("the pending one is cancelled", pending::isCancelled);
    gate.open();

    assertThat(call.result().terminated()).isTrue();
    assertThat(running).isCancelled();
  }

  @Test
  void aTimerMayShutItsOwnSchedulerDown() throws Exception {
    Future<?> pending = scheduler.schedule(() -> {}, 30, MINUTES);

    ShutdownResult result =
        PoolFixture.get(scheduler.submit(() -> scheduler.shutdownGracefully(LIMIT)));

    assertThat(result.unstarted()).containsExactly((Runnable) pending);
    Await.termination(scheduler);
  }
}
