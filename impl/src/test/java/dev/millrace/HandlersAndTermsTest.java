package dev.millrace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.support.Call;
import dev.millrace.support.Gate;
import dev.millrace.support.Letter;
import dev.millrace.support.Task;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Users' handlers, decorators and drains, in pools with keys, weights or deadlines. */
@SuppressWarnings("FutureReturnValueIgnored")
class HandlersAndTermsTest {
  @AutoClose final PoolFixture fixture = new PoolFixture();

  private PoolBuilder builder(int threads) {
    return fixture
        .builder(threads, threads, 100)
        .timing()
        .perKey(1, 1)
        .queueWeight(100, task -> task instanceof Letter ? 101 : 1);
  }

  @Test
  void aTaskKeepsItsKeyThroughAHandlerAndAnOverrideThatWrapsIt() {
    class Wrapping extends MillraceExecutor {
      Wrapping(PoolBuilder builder) {
        super(builder);
      }

      @Override
      public void execute(Runnable task) {
        super.execute(new FutureTask<>(task, null));
      }
    }
    MillraceExecutor pool =
        fixture.own(builder(3).rejection(HandlersAndTermsTest::dropAndRetry).build(Wrapping::new));
    fixture.occupy(pool.forKey("a"), 1);

    Task.empty(2).forEach(pool.forKey("a")::execute);

    assertThat(pool.stats().waitingForKey()).isEqualTo(1);
  }

  @Test
  void soDoesOneThatIsWrappedOnlyOnItsRetry() {
    AtomicBoolean retrying = new AtomicBoolean();
    RejectedExecutionHandler retry =
        (task, pool) -> {
          retrying.set(true);
          dropAndRetry(task, pool);
        };
    class Wrapping extends MillraceExecutor {
      Wrapping(PoolBuilder builder) {
        super(builder);
      }

      @Override
      public void execute(Runnable task) {
        super.execute(retrying.get() ? new FutureTask<>(task, null) : task);
      }
    }
    MillraceExecutor pool = fixture.own(builder(3).rejection(retry).build(Wrapping::new));
    fixture.occupy(pool.forKey("a"), 1);

    Task.empty(2).forEach(pool.forKey("a")::execute);

    assertThat(pool.stats().waitingForKey()).isEqualTo(1);
  }

  @Test
  void aHandlerThatKeepsSubmittingToAFullKeyGetsARefusal() {
    MillraceExecutor pool = fixture.build(builder(2).rejection((task, to) -> to.execute(task)));
    fixture.occupy(pool.forKey("a"), 1);
    pool.forKey("a").execute(Task.empty());

    assertThatThrownBy(() -> pool.forKey("a").execute(Task.empty())).hasMessageContaining("perKey");
  }

  @Test
  void inASubclassAHandlersOtherTasksGetNeitherKeyNorDeadline() {
    Task audit = Task.empty();
    PoolBuilder builder = builder(2).rejection((task, pool) -> pool.execute(audit));
    MillraceExecutor pool = fixture.own(builder.build(built -> new MillraceExecutor(built) {}));
    fixture.occupy(pool.forKey("a"), 1);
    pool.forKey("a").execute(Task.empty());

    pool.forKey("a").within(Duration.ZERO).execute(Task.empty());

    audit.awaitRun();
    assertThat(pool.stats().rejected()).isEqualTo(1);
  }

  @Test
  void aHandlerThatDropsAndRetriesIsStoppedWhereNoDropHelps() {
    MillraceExecutor pool = fixture.build(builder(1).rejection(HandlersAndTermsTest::dropAndRetry));
    fixture.occupy(pool, 1);
    Task.empty(50).forEach(pool::execute);
    pool.forKey("a").execute(Task.empty());

    assertThatThrownBy(() -> pool.within(Duration.ZERO).execute(Task.empty()))
        .hasMessageContaining("deadline has passed");
    assertThatThrownBy(() -> pool.execute(new Letter())).hasMessageContaining("alone passes");
    assertThatThrownBy(() -> pool.forKey("a").execute(Task.empty())).hasMessageContaining("perKey");
    assertThat(pool.getQueue()).hasSize(51 - 3);
  }

  private static void dropAndRetry(Runnable task, ThreadPoolExecutor pool) {
    pool.getQueue().poll();
    pool.execute(task);
  }

  @Test
  void aRetryDoesNotRestartTheDeadline() {
    RejectedExecutionHandler later =
        (task, pool) -> {
          LockSupport.parkNanos(5_000_000);
          pool.execute(task);
        };
    MillraceExecutor pool = fixture.build(builder(1).rejection(later));
    fixture.occupy(pool, 1);

    assertThatThrownBy(() -> pool.within(Duration.ofMillis(50)).execute(new Letter()))
        .hasMessageContaining("deadline has passed");
  }

  @ParameterizedTest
  @ValueSource(strings = {"keys", "weights", "a thread for each task"})
  void noTaskWaitsForAnothersDecoratorWhileAThreadCouldStart(String option) throws Exception {
    Gate afterwards = fixture.gate();
    PoolBuilder builder =
        fixture
            .builder(9, 9, 9)
            .decorator(
                task ->
                    () -> {
                      task.run();
                      afterwards.pass();
                    });
    switch (option) {
      case "keys" -> builder.perKey(1, 1);
      case "weights" -> builder.queueWeight(1, task -> 1);
      default -> builder.threadPerTask = true;
    }
    MillraceExecutor pool = fixture.build(builder);

    for (int i = 0; i < 9; i++) {
      assertThat(PoolFixture.get(pool.submit(() -> "ran"))).isEqualTo("ran");
    }
  }

  @Test
  void aDrainWhoseTargetSubmitsDoesNotDeadlockWithASubmitter() throws Exception {
    MillraceExecutor pool = fixture.build(builder(1));
    fixture.occupy(pool, 1);
    pool.execute(Task.empty());
    List<Call<?>> others = new ArrayList<>();
    List<Runnable> target =
        new ArrayList<>() {
          @Override
          public boolean add(Runnable task) {
            others.add(fixture.start(() -> pool.execute(Task.empty())).blocked());
            pool.execute(task);
            return true;
          }
        };

    assertThat(fixture.call(() -> pool.getQueue().drainTo(target)).result()).isEqualTo(1);

    others.get(0).result();
    assertThat(pool.getQueue()).hasSize(2);
  }
}
