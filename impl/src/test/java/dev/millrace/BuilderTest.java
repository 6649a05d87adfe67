package dev.millrace;

import static java.util.concurrent.TimeUnit.HOURS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.policy.PoolLimits;
import dev.millrace.support.Await;
import dev.millrace.support.Planted;
import dev.millrace.support.Task;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadFactory;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledForJreRange;
import org.junit.jupiter.api.condition.JRE;

class BuilderTest {
  @AutoClose final PoolFixture fixture = new PoolFixture();

  @Test
  void aMissingBoundIsNamed() {
    assertThatIllegalStateException()
        .isThrownBy(() -> MillraceExecutor.builder("orders").build())
        .withMessage("Pool \"orders\" needs threads(core, max) and queueCapacity(n)");
    assertThatIllegalStateException()
        .isThrownBy(() -> MillraceExecutor.builder("orders").threads(1, 1).build())
        .withMessageEndingWith("needs queueCapacity(n)");
    assertThatIllegalStateException()
        .isThrownBy(() -> MillraceExecutor.builder("orders").queueCapacity(1).build())
        .withMessageEndingWith("needs threads(core, max)");
  }

  @Test
  void aWrongOptionIsNamed() {
    PoolBuilder builder = fixture.builder(1, 1, 1);

    assertThatThrownBy(() -> builder.threads(3, 2)).hasMessageContaining("maxThreads (2)");
    assertThatThrownBy(() -> builder.threads(-1, 2)).hasMessageContaining("coreThreads");
    assertThatThrownBy(() -> builder.queueCapacity(-1)).hasMessageContaining("queueCapacity");
    assertThatThrownBy(() -> builder.keepAlive(Duration.ofSeconds(-1)))
        .hasMessageContaining("keepAlive");
    assertThatThrownBy(() -> builder.keepAlive(Duration.ZERO).coreTimeOut(true).build())
        .hasMessageContaining("keepAlive above 0");
    assertThatThrownBy(() -> MillraceExecutor.builder(" ")).hasMessageContaining("name");
  }

  @Test
  void threadsAreNamedAfterThePoolAndTakeNothingFromTheirSubmitter() throws Exception {
    InheritableThreadLocal<String> request = new InheritableThreadLocal<>();
    MillraceExecutor pool =
        fixture.build(MillraceExecutor.builder("100%d").threads(1, 1).queueCapacity(1));

    Future<String> seen =
        fixture
            .call(
                () -> {
                  request.set("secret");
                  return pool.submit(request::get);
                })
            .result();
    Thread worker = PoolFixture.get(pool.submit(Thread::currentThread));

    assertThat(PoolFixture.get(seen)).isNull();
    assertThat(worker.getName()).isEqualTo("100%d-1");
    assertThat(worker.isDaemon()).isFalse();
  }

  @Test
  void theThreadOptionsTakeEffect() {
    Queue<Throwable> heard = new ConcurrentLinkedQueue<>();
    MillraceExecutor pool =
        fixture.build(
            MillraceExecutor.builder("p")
                .threads(2, 2)
                .queueCapacity(1)
                .daemon(true)
                .prestart(true)
                .uncaughtExceptionHandler((thread, failure) -> heard.add(failure)));
    assertThat(pool.getPoolSize()).isEqualTo(2);
    Planted.Fault fault = new Planted.Fault();
    Task task = Task.of(fault::raise);

    pool.execute(task);

    Await.until("the handler hears", () -> heard.contains(fault));
    assertThat(task.thread().isDaemon()).isTrue();
  }

  @Test
  void coreThreadsMayTimeOut() {
    MillraceExecutor pool =
        fixture.build(fixture.builder(2, 2, 1).coreTimeOut(true).keepAlive(Duration.ofMillis(1)));

    fixture.occupy(pool, 2).open();

    ContractFixture.awaitPoolSize(pool, 0);
  }

  @Test
  void aFailedPrestartLeavesNoThreadBehind() {
    List<Thread> made = new ArrayList<>();
    ThreadFactory onlyOne =
        body -> {
          if (!made.isEmpty()) {
            throw new Planted.Fault();
          }
          made.add(fixture.newThread(body));
          return made.get(0);
        };

    assertThatThrownBy(() -> fixture.builder(2, 2, 1).threadFactory(onlyOne).prestart(true).build())
        .isInstanceOf(Planted.Fault.class);
    Await.ended(made.get(0));
  }

  @Test
  @EnabledForJreRange(min = JRE.JAVA_21)
  void workersMayBeVirtual() throws Exception {
    ThreadFactory factory = InheritedValuesTest.virtualThreads();
    MillraceExecutor pool = fixture.build(fixture.builder(1, 1, 1).threadFactory(factory));

    Thread worker = PoolFixture.get(pool.submit(Thread::currentThread));

    assertThat(Thread.class.getMethod("isVirtual").invoke(worker)).isEqualTo(true);
    assertThat(worker.getName()).isEqualTo("test-1");
  }

  @Test
  void aRejectionNamesThePoolItsLimitsItsStateAndTheReason() {
    MillraceExecutor pool = fixture.build(fixture.builder(1, 1, 1));
    fixture.occupy(pool, 1);
    pool.execute(Task.empty());

    assertThatThrownBy(() -> pool.execute(Task.empty()))
        .isInstanceOf(RejectedExecutionException.class)
        .hasMessageContainingAll(
            "\"test\"", "maxThreads=1", "queueCapacity=1", "Running", "queue is full");
    pool.shutdown();
    assertThatThrownBy(() -> pool.execute(Task.empty())).hasMessageContaining("it has shut down");
  }

  @Test
  void onlyABuildersPoolFreesThePlaceOfACancelledTask() {
    MillraceExecutor built = fixture.build(fixture.builder(1, 1, 1));
    MillraceExecutor constructed =
        fixture.own(
            new MillraceExecutor(1, 1, 1, HOURS, new MillraceQueue<>(1), fixture::newThread));
    for (MillraceExecutor pool : List.of(built, constructed)) {
      fixture.occupy(pool, 1);
      pool.submit(() -> {}).cancel(true);
    }

    assertThat(ContractFixture.tryExecute(built, Task.empty())).isTrue();
    assertThat(ContractFixture.tryExecute(constructed, Task.empty())).isFalse();
  }

  @Test
  void oneNumberOfThreadsIsBothTheCoreAndTheMaximum() {
    PoolBuilder builder = MillraceExecutor.builder("orders").queueCapacity(1);

    assertThat(fixture.build(builder.threads(3)).limits())
        .extracting(PoolLimits::coreThreads, PoolLimits::maxThreads)
        .containsExactly(3, 3);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> builder.threads(0))
        .withMessage("threads must be at least 1, but is 0");
  }
}
