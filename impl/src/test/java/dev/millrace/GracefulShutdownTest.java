package dev.millrace;

import static java.util.concurrent.TimeUnit.HOURS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.support.Await;
import dev.millrace.support.Call;
import dev.millrace.support.Gate;
import dev.millrace.support.Task;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class GracefulShutdownTest {
  @AutoClose final Yard yard = new Yard();
  private final MillraceExecutor pool =
      yard.build(yard.builder(1, 1, 10).decorator(task -> () -> task.run()));

  @Test
  void tasksThatEndInTimeAreLeftAlone() throws Exception {
    Gate gate = yard.occupy(pool, 1);
    Task queued = Rig.executeEmpty(pool, 1).get(0);
    Call<ShutdownResult> call =
        yard.call(() -> pool.shutdownGracefully(Duration.ofHours(1))).blocked();
    assertThat(Rig.tryExecute(pool, Task.empty())).isFalse();

    gate.open();

    assertThat(call.result().terminated()).isTrue();
    assertThat(call.result().unstarted()).isEmpty();
    assertThat(queued.runs()).isEqualTo(1);
    assertThat(queued.endedInterrupted()).isFalse();
  }

  @Test
  void whenTheTimeIsUpItInterruptsAndCancels() throws Exception {
    Future<?> running = pool.submit(() -> new CountDownLatch(1).await(1, HOURS));
    Future<?> future = pool.submit(() -> {});
    Task plain = Rig.executeEmpty(pool, 1).get(0);
    Call<Integer> any = yard.call(() -> pool.invokeAny(List.of(() -> 1)));
    Await.until("three are queued", () -> pool.getQueue().size() == 3);
    any.blocked(); // Until then it could see the shutdown, and take its task back.

    ShutdownResult result = pool.shutdownGracefully(Duration.ofMillis(1));

    assertThat(result.unstarted()).hasSize(3).startsWith((Runnable) future, plain);
    assertThat(future).isCancelled();
    assertThat(any.failure()).isInstanceOf(ExecutionException.class);
    assertThatThrownBy(() -> Yard.get(running)).hasCauseInstanceOf(InterruptedException.class);
  }

  @Test
  void itSaysSoIfATaskIgnoresItsInterrupt() {
    yard.occupy(pool, 1);

    assertThat(pool.shutdownGracefully(Duration.ZERO).terminated()).isFalse();
  }

  @Test
  void anInterruptedCallerStopsThePoolAtOnceAndStaysInterrupted() {
    yard.occupy(pool, 1);
    Future<?> future = pool.submit(() -> {});
    Thread.currentThread().interrupt();

    pool.shutdownGracefully(Duration.ofHours(1));

    assertThat(Thread.interrupted()).isTrue();
    assertThat(future).isCancelled();
  }
}
