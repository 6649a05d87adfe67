package dev.millrace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.millrace.policy.Decorators;
import dev.millrace.policy.DropReason;
import dev.millrace.policy.Droppable;
import dev.millrace.support.Await;
import dev.millrace.support.Gate;
import dev.millrace.support.Planted;
import dev.millrace.support.Task;
import java.lang.ref.WeakReference;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class ContextTest {
  private static final ThreadLocal<String> USER = new ThreadLocal<>();

  @AutoClose final PoolFixture fixture = new PoolFixture();

  @AfterEach
  void forget() {
    USER.remove();
  }

  @Test
  void aPoolCanHandOutItsTasksDecorated() throws Exception {
    ThreadLocal<String> user = new ThreadLocal<>();
    MillraceExecutor pool =
        fixture.build(
            fixture
                .builder(1, 1, 2)
                .decorator(Decorators.carrying(user))
                .rejection((task, self) -> fixture.call(Executors.callable(task)))
                .handOutDecorated());
    fixture.occupy(pool, 1);
    user.set("ann");
    Future<String> polled = pool.submit(user::get);
    Future<String> unstarted = pool.submit(user::get);
    Future<String> rejected = pool.submit(user::get);
    user.set("bob");

    pool.getQueue().remove().run();
    ((Future<?>) pool.shutdownNow().get(0)).cancel(false);

    assertThat(PoolFixture.get(polled)).isEqualTo("ann");
    assertThat(PoolFixture.get(rejected)).isEqualTo("ann");
    assertThat(unstarted).isCancelled();
  }

  @Test
  void decoratorsRunOnTheSubmitterAndTheEarlierIsOutermost() throws Exception {
    List<String> steps = new CopyOnWriteArrayList<>();
    Thread submitter = Thread.currentThread();
    Function<String, UnaryOperator<Runnable>> noting =
        name ->
            task -> {
              assertThat(Thread.currentThread()).isSameAs(submitter);
              return () -> {
                steps.add(name);
                task.run();
              };
            };
    MillraceExecutor pool =
        fixture.build(
            fixture
                .builder(1, 1, 1)
                .decorator(noting.apply("outer"))
                .decorator(noting.apply("inner")));

    PoolFixture.get(pool.submit(() -> steps.add("task")));

    assertThat(steps).containsExactly("outer", "inner", "task");
  }

  @Test
  void aContextIsCarriedAndThenTakenOffTheWorker() throws Exception {
    List<String> afterwards = new CopyOnWriteArrayList<>();
    MillraceExecutor pool =
        fixture.own(
            new MillraceExecutor(fixture.builder(1, 1, 4).decorator(Decorators.carrying(USER))) {
              @Override
              protected void afterExecute(Runnable task, Throwable failure) {
                afterwards.add(USER.get());
              }
            });
    USER.set("ada");

    assertThat(PoolFixture.get(pool.submit(USER::get))).isEqualTo("ada");
    pool.execute(new Planted.Fault()::raise);
    USER.remove();
    assertThat(PoolFixture.get(pool.submit(USER::get))).isNull();

    ContractFixture.finish(pool);
    assertThat(afterwards).hasSize(3).containsOnlyNulls();
  }

  @Test
  void callerRunsRestoresTheCallersContextEvenAfterAThrow() {
    MillraceExecutor pool =
        fixture.build(
            fixture
                .builder(1, 1, 0)
                .decorator(Decorators.carrying(USER))
                .rejection(Rejections.callerRuns()));
    fixture.occupy(pool, 1);
    USER.set("ada");

    assertThatThrownBy(
            () ->
                pool.execute(
                    () -> {
                      USER.set("changed");
                      throw new Planted.Fault();
                    }))
        .isInstanceOf(Planted.Fault.class);

    assertThat(USER.get()).isEqualTo("ada");
  }

  @Test
  void theSubmittedObjectIsWhatUsersSee() {
    List<Runnable> hooked = new CopyOnWriteArrayList<>();
    MillraceExecutor pool =
        fixture.own(
            new MillraceExecutor(fixture.builder(1, 1, 4).decorator(Decorators.carrying(USER))) {
              @Override
              protected void beforeExecute(Thread thread, Runnable task) {
                hooked.add(task);
              }
            });
    Gate gate = fixture.gate();
    Task running = Task.of(gate::pass);
    pool.execute(running);
    gate.awaitArrivals(1);
    List<Task> queued = ContractFixture.executeEmpty(pool, 2);
    pool.submit(() -> {}).cancel(false);

    pool.purge();

    assertThat(hooked).containsExactly(running);
    assertThat(pool.getQueue()).containsExactlyElementsOf(queued);
    assertThat(pool.remove(queued.get(0))).isTrue();
    assertThat(pool.shutdownNow()).containsExactly(queued.get(1));
  }

  @Test
  void aDecoratorThatThrowsOnTheSubmitterRefusesTheTask() {
    MillraceExecutor pool = fixture.build(fixture.builder(1, 1, 0).decorator(task -> null));

    assertThatThrownBy(() -> pool.execute(Task.empty())).hasMessage("A decorator returned null");
    assertThat(pool.getTaskCount()).isZero();
  }

  @Test
  void aDecoratorThatThrowsOnTheWorkerLeavesNobodyHanging() {
    MillraceExecutor pool =
        fixture.build(fixture.builder(1, 1, 1).decorator(task -> new Planted.Fault()::raise));

    assertThatThrownBy(() -> PoolFixture.get(pool.submit(() -> 1)))
        .isInstanceOf(CancellationException.class);
  }

  @Test
  void aKeptFutureDoesNotKeepItsSubmittersContext() throws Exception {
    MillraceExecutor pool =
        fixture.build(fixture.builder(1, 1, 0).decorator(Decorators.carrying(USER)));
    USER.set("request ".repeat(2));
    WeakReference<String> context = new WeakReference<>(USER.get());
    Future<Integer> future = pool.submit(() -> 1);
    USER.remove();

    Await.collected(List.of(context));

    assertThat(PoolFixture.get(future)).isEqualTo(1);
  }

  @Test
  void aSchedulersDecoratorCanRetryADroppableTask() throws Exception {
    AtomicInteger runs = new AtomicInteger();
    class FailsOnce implements Runnable, Droppable {
      @Override
      public void run() {
        if (runs.incrementAndGet() == 1) {
          throw new IllegalStateException("first try");
        }
      }

      @Override
      public void dropped(DropReason reason) {}
    }
    MillraceScheduler scheduler =
        fixture.scheduler(
            MillraceScheduler.builder("test")
                .decorator(
                    task ->
                        () -> {
                          if (catchThrowable(task::run) != null) {
                            task.run();
                          }
                        }));

    PoolFixture.get(scheduler.submit(new FailsOnce()));

    assertThat(runs).hasValue(2);
  }
}
