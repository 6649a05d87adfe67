package dev.millrace;

import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.policy.Growth;
import dev.millrace.support.Await;
import dev.millrace.support.Call;
import dev.millrace.support.Gate;
import dev.millrace.support.Task;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadPoolExecutor;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** {@link Rejections#waitUpTo}, on each way in which a submitter can wait. */
@ParameterizedClass(name = "{0}")
@EnumSource(WaitingRejectionTest.Kind.class)
class WaitingRejectionTest {
  enum Kind {
    QUEUE_FIRST,
    THREADS_FIRST,
    FOREIGN_QUEUE,
    JDK_POOL
  }

  @AutoClose final PoolFixture fixture = new PoolFixture();
  @Parameter Kind kind;
  private ThreadPoolExecutor pool;
  private Gate gate;

  @BeforeEach
  void fillAPool() {
    pool = fixture.own(newPool());
    pool.setRejectedExecutionHandler(Rejections.waitUpTo(Duration.ofHours(1)));
    gate = fixture.occupy(pool, 1);
    pool.execute(Task.empty());
  }

  @Test
  void everyWaiterGetsInWhenRoomComes() throws Exception {
    List<Task> tasks = Task.empty(4);
    tasks.forEach(task -> fixture.start(() -> pool.execute(task)).blocked());

    gate.open();

    tasks.forEach(Task::awaitRun);
    ContractFixture.finish(pool);
    assertThat(tasks).allMatch(task -> task.runs() == 1);
  }

  @Test
  void itThrowsWhenTheTimeIsUp() {
    pool.setRejectedExecutionHandler(Rejections.waitUpTo(Duration.ofMillis(20)));
    long start = System.nanoTime();

    assertThatThrownBy(() -> pool.execute(Task.empty()))
        .isInstanceOf(RejectedExecutionException.class)
        .hasMessageContaining("no room came");
    assertThat(System.nanoTime() - start).isGreaterThanOrEqualTo(MILLISECONDS.toNanos(20));
  }

  @Test
  void aShutdownEndsTheWaitAndTheTaskNeverRuns() throws Exception {
    Task task = Task.empty();
    Call<Void> waiter = fixture.start(() -> pool.execute(task)).blocked();

    pool.shutdown();

    assertThat(waiter.failure()).hasMessageContaining("it has shut down");
    gate.open();
    Await.termination(pool);
    assertThat(task.runs()).isZero();
  }

  @Test
  void anInterruptEndsTheWaitAndStaysSet() throws Exception {
    Call<Boolean> waiter =
        fixture
            .call(() -> !ContractFixture.tryExecute(pool, Task.empty()) && Thread.interrupted())
            .blocked();

    waiter.interrupt();

    assertThat(waiter.result()).isTrue();
  }

  private ThreadPoolExecutor newPool() {
    return switch (kind) {
      case QUEUE_FIRST -> fixture.builder(1, 1, 1).build();
      case THREADS_FIRST -> fixture.builder(1, 1, 1).growth(Growth.THREADS_FIRST).build();
      case FOREIGN_QUEUE ->
          new MillraceExecutor(1, 1, 1, HOURS, new ArrayBlockingQueue<>(1), fixture::newThread);
      case JDK_POOL ->
          new ThreadPoolExecutor(1, 1, 1, HOURS, new ArrayBlockingQueue<>(1), fixture::newThread);
    };
  }
}
