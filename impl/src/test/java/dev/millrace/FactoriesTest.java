package dev.millrace;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.millrace.policy.PoolLimits;
import dev.millrace.policy.Prioritized;
import dev.millrace.queue.Sleeper;
import dev.millrace.support.Await;
import dev.millrace.support.Call;
import dev.millrace.support.Gate;
import dev.millrace.support.Planted;
import dev.millrace.support.Task;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

@SuppressWarnings("FutureReturnValueIgnored")
class FactoriesTest {
  private static final int CORES = Runtime.getRuntime().availableProcessors();

  @AutoClose final PoolFixture fixture = new PoolFixture();

  @Test
  void theLimitsAreThoseThatWereAskedFor() {
    Duration minute = Duration.ofMinutes(1);

    assertThat(own(MillraceExecutors.fixed("p", 3, 9)).limits())
        .isEqualTo(PoolLimits.of(3, 3, 9, minute));
    assertThat(own(MillraceExecutors.cached("p", 7)).limits())
        .isEqualTo(PoolLimits.of(0, 7, 0, minute));
    assertThat(fixture.own(MillraceExecutors.scheduled("p", 2, 9)).limits())
        .isEqualTo(PoolLimits.of(2, 2, 9, minute));
    assertThat(own(MillraceExecutors.cpuBound("p", 9)).getMaximumPoolSize()).isEqualTo(CORES + 1);
    assertThat(own(MillraceExecutors.ioBound("p", 9)).getMaximumPoolSize()).isEqualTo(2 * CORES);
    assertThat(
            own(MillraceExecutors.ioBound("p", 9, Duration.ofMillis(45), Duration.ofMillis(5)))
                .getCorePoolSize())
        .isEqualTo(10 * CORES);
  }

  @Test
  void thereIsNoUnboundedForm() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> MillraceExecutors.fixed("p", 1, Integer.MAX_VALUE))
        .withMessageContaining("queueCapacity");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> MillraceExecutors.cached("p", Integer.MAX_VALUE));
    assertThatIllegalArgumentException()
        .isThrownBy(() -> MillraceExecutors.scheduled("p", 1, Integer.MAX_VALUE));
    assertThatIllegalArgumentException()
        .isThrownBy(() -> MillraceExecutors.ioBound("p", 1, Duration.ZERO, Duration.ZERO));
  }

  @Test
  void singleKeepsItsOrderThroughDeadWorkersAndRefusedThreads() throws Exception {
    MillraceExecutor pool = own(MillraceExecutors.single("p", 1_000));
    List<Integer> order = new ArrayList<>();
    pool.setThreadFactory(ThreadFailure.returningNull());

    for (int i = 0; i < 200; i++) {
      int number = i;
      pool.execute(
          () -> {
            order.add(number);
            if (number % 10 == 0) {
              throw new Planted.Fault();
            }
          });
      pool.setThreadFactory(fixture::newThread);
    }
    ContractFixture.finish(pool);

    assertThat(order).isEqualTo(QueueFixture.range(0, 200));
  }

  @Test
  void singleCannotBeGivenMoreThreads() {
    MillraceExecutor pool = own(MillraceExecutors.single("p", 1));

    assertThatIllegalArgumentException().isThrownBy(() -> pool.setMaximumPoolSize(2));
    assertThatIllegalArgumentException().isThrownBy(() -> pool.setCorePoolSize(2));
    assertThatIllegalArgumentException()
        .isThrownBy(() -> pool.resize(pool.limits().withThreads(1, 2)));
    pool.resize(pool.limits().withQueueCapacity(5));
    assertThat(pool.getQueue().remainingCapacity()).isEqualTo(5);
  }

  @Test
  void cachedUsesTheMostRecentlyIdleThreadAndShrinksToNothing() throws Exception {
    MillraceExecutor pool = own(MillraceExecutors.cached("p", 3));
    List<Gate> gates = List.of(fixture.gate(), fixture.gate(), fixture.gate());
    List<Task> tasks = gates.stream().map(gate -> Task.of(gate::pass)).toList();
    tasks.forEach(pool::execute);
    for (int i : List.of(2, 0, 1)) {
      gates.get(i).open();
      Thread worker = tasks.get(i).awaitRun().thread();
      Await.until("it sleeps", () -> LockSupport.getBlocker(worker) instanceof Sleeper);
    }

    assertThat(PoolFixture.get(pool.submit(Thread::currentThread))).isSameAs(tasks.get(1).thread());

    pool.setKeepAliveTime(1, MILLISECONDS);
    ContractFixture.awaitPoolSize(pool, 0);
  }

  @Test
  void priorityHoldsHoweverATaskIsSubmitted() throws Exception {
    MillraceExecutor pool = own(MillraceExecutors.priority("p", 1, 10));
    Gate gate = fixture.occupy(pool, 1);
    List<String> order = new ArrayList<>();
    Function<String, Runnable> run = name -> () -> order.add(name);
    Function<String, Callable<Boolean>> call = name -> () -> order.add(name);

    pool.execute(Prioritized.runnable(Integer.MIN_VALUE, run.apply("last")));
    pool.execute(run.apply("plain"));
    pool.submit(Prioritized.runnable(5, run.apply("first 5")));
    pool.submit(Prioritized.callable(5, call.apply("second 5")));
    new ExecutorCompletionService<Boolean>(pool)
        .submit(Prioritized.callable(7, call.apply("hidden 7")));
    Call<?> all =
        fixture.call(
            () ->
                pool.invokeAll(
                    List.of(
                        Prioritized.callable(1, call.apply("all 1")),
                        Prioritized.callable(9, call.apply("all 9")))));
    Await.until("all are queued", () -> pool.getQueue().size() == 7);
    all.blocked(); // Until then it could see the shutdown, and take its task back.
    gate.open();
    ContractFixture.finish(pool);

    assertThat(order)
        .containsExactly("all 9", "hidden 7", "first 5", "second 5", "all 1", "plain", "last");
  }

  @Test
  void anIdleWorkerStealsTheChildOfABlockedOne() throws Exception {
    MillraceExecutor pool = own(MillraceExecutors.workStealing("p", 2, 10));
    pool.prestartAllCoreThreads();

    for (int i = 0; i < 500; i++) {
      assertThat(PoolFixture.get(pool.submit(() -> PoolFixture.get(pool.submit(() -> 1)))))
          .isEqualTo(1);
    }
  }

  @Test
  void aTaskThatSubmitsItselfDoesNotStarveAnotherStripe() {
    MillraceExecutor pool = own(MillraceExecutors.workStealing("p", 2, 10));
    pool.setRejectedExecutionHandler(Rejections.discard());

    Gate blocked = fixture.gate();
    Task child = Task.empty();
    pool.execute(
        new Runnable() {
          @Override
          public void run() {
            pool.execute(this);
          }
        });
    pool.execute(
        () -> {
          pool.execute(child);
          blocked.pass();
        });

    child.awaitRun();
  }

  private MillraceExecutor own(MillraceExecutor pool) {
    pool.setThreadFactory(fixture::newThread);
    return fixture.own(pool);
  }
}
