package dev.millrace.bench.contender;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Each contender can do what it claims, and cannot do what it is said to lack. */
@Timeout(30)
class ContendersAbilityTest {
  // A power of two, which no pool has to round.
  private static final int BOUND = 16;

  private ContenderFixture fixture;

  static Stream<String> withWorkers() {
    return ContenderFixture.ids(lacks -> !lacks.contains(Ability.WORKERS));
  }

  static Stream<String> withoutWorkers() {
    return ContenderFixture.ids(lacks -> lacks.contains(Ability.WORKERS));
  }

  static Stream<String> withQueue() {
    return ContenderFixture.ids(lacks -> !lacks.contains(Ability.QUEUE));
  }

  static Stream<String> withoutQueue() {
    return ContenderFixture.ids(lacks -> lacks.contains(Ability.QUEUE));
  }

  static Stream<String> withBound() {
    return ContenderFixture.ids(lacks -> !lacks.contains(Ability.BOUND))
        .filter(id -> !id.equals("disruptor"));
  }

  static Stream<String> queueWithoutBound() {
    return ContenderFixture.ids(
        lacks -> lacks.contains(Ability.BOUND) && !lacks.contains(Ability.QUEUE));
  }

  static Stream<String> withAsync() {
    return ContenderFixture.ids(lacks -> !lacks.contains(Ability.ASYNC));
  }

  static Stream<String> withoutAsync() {
    return ContenderFixture.ids(lacks -> lacks.contains(Ability.ASYNC));
  }

  static Stream<String> withDrain() {
    return ContenderFixture.ids(lacks -> !lacks.contains(Ability.DRAIN));
  }

  static Stream<String> queueWithoutDrain() {
    return ContenderFixture.ids(
        lacks -> lacks.contains(Ability.DRAIN) && !lacks.contains(Ability.QUEUE));
  }

  static Stream<String> withHandBack() {
    return ContenderFixture.ids(lacks -> !lacks.contains(Ability.HAND_BACK));
  }

  static Stream<String> queueWithoutHandBack() {
    return ContenderFixture.ids(
            lacks -> lacks.contains(Ability.HAND_BACK) && !lacks.contains(Ability.QUEUE))
        .filter(id -> !id.equals("netty-group"));
  }

  @AfterEach
  void end() throws InterruptedException {
    fixture.end();
  }

  @ParameterizedTest
  @MethodSource("withWorkers")
  void runsTasksOnPrestartedWorkers(String id) throws Exception {
    fixture = new ContenderFixture(id, BOUND);
    List<Thread> prestarted = fixture.spec.started();
    if (fixture.pool instanceof ForkJoinPool forkJoin) {
      assertThat(forkJoin.getPoolSize()).isEqualTo(ContenderFixture.WORKERS);
    }

    fixture.holdWorkers();
    fixture.end();

    assertThat(fixture.spec.started()).isEqualTo(prestarted);
    if (fixture.pool instanceof ForkJoinPool) {
      assertThat(fixture.held).hasSize(ContenderFixture.WORKERS).allMatch(Thread::isDaemon);
      assertThat(fixture.spec.endings).hasValue(ContenderFixture.WORKERS);
    } else {
      assertThat(fixture.held).containsExactlyInAnyOrderElementsOf(prestarted);
    }
  }

  @ParameterizedTest
  @MethodSource("withoutWorkers")
  void runsMoreTasksAtOnceThanTheWorkersAskedFor(String id) throws Exception {
    fixture = new ContenderFixture(id, BOUND);
    fixture.holdWorkers();
    fixture.holdWorkers();

    assertThat(fixture.held).hasSize(2 * ContenderFixture.WORKERS);
  }

  @ParameterizedTest
  @MethodSource("withQueue")
  void keepsATaskUntilAWorkerIsFree(String id) throws Exception {
    fixture = new ContenderFixture(id, BOUND);
    fixture.holdWorkers();
    Future<?> task = fixture.pool.submit(() -> {});

    assertThat(task.isDone()).isFalse();
    fixture.release();
    task.get(ContenderFixture.PATIENCE_SECONDS, TimeUnit.SECONDS);
  }

  @ParameterizedTest
  @MethodSource("withoutQueue")
  void startsATaskAtOnceOrKeepsItsSubmitter(String id) throws Exception {
    fixture = new ContenderFixture(id, BOUND);
    fixture.holdWorkers();
    CountDownLatch started = new CountDownLatch(1);
    Thread submitter =
        ContenderFixture.inBackground(() -> fixture.pool.execute(started::countDown));

    if (ContenderFixture.blocks(submitter)) {
      fixture.release();
    }
    ContenderFixture.await(started);
  }

  @ParameterizedTest
  @MethodSource("withBound")
  void rejectsBeyondTheBound(String id) throws Exception {
    fixture = new ContenderFixture(id, BOUND);
    fixture.holdWorkers();
    fixture.enqueue(BOUND);

    assertThatThrownBy(() -> fixture.enqueue(1)).isInstanceOf(RejectedExecutionException.class);
    assertThat(fixture.spec.rejections)
        .as("only Jetty has no hook")
        .hasValue(id.equals("jetty") ? 0 : 1);
  }

  @Test
  void theDisruptorsBoundCountsItsRunningTasks() throws Exception {
    fixture = new ContenderFixture("disruptor", BOUND);
    fixture.holdWorkers();
    fixture.spec.onlyCounts = true;
    fixture.enqueue(BOUND);
    fixture.end();
    assertThat(fixture.spec.rejections).hasValue(ContenderFixture.WORKERS);
    assertThat(fixture.ran).hasValue(BOUND - ContenderFixture.WORKERS);
  }

  @Test
  void nettyRunsItsBacklogEvenAfterShutdownNow() throws Exception {
    fixture = new ContenderFixture("netty-group", BOUND);
    fixture.holdWorkers();
    fixture.enqueue(BOUND);
    assertThat(fixture.pool.shutdownNow()).isEmpty();
    fixture.end();
    assertThat(fixture.ran).hasValue(BOUND);
  }

  static Stream<String> withHandler() {
    return withBound().filter(id -> !id.equals("jetty"));
  }

  @ParameterizedTest
  @MethodSource("withHandler")
  void dropsATaskThatTheHandlerOnlyCounts(String id) throws Exception {
    fixture = new ContenderFixture(id, BOUND);
    fixture.holdWorkers();
    fixture.spec.onlyCounts = true;
    fixture.enqueue(BOUND + 5);
    fixture.end();

    assertThat(fixture.spec.rejections).hasValue(5);
    assertThat(fixture.ran).hasValue(BOUND);
  }

  @ParameterizedTest
  @MethodSource("queueWithoutBound")
  void queuesFarBeyondTheBound(String id) throws Exception {
    fixture = new ContenderFixture(id, BOUND);
    fixture.holdWorkers();
    fixture.enqueue(100 * BOUND);
    fixture.end();

    assertThat(fixture.ran).hasValue(100 * BOUND);
  }

  @ParameterizedTest
  @MethodSource("withAsync")
  void returnsFromExecuteWhileNoTaskCanEnd(String id) throws Exception {
    fixture = new ContenderFixture(id, BOUND);
    fixture.holdWorkers();

    fixture.pool.execute(fixture::waitAtGate);
  }

  @ParameterizedTest
  @MethodSource("withoutAsync")
  void keepsTheSubmitterWhileNoTaskCanEnd(String id) throws Exception {
    fixture = new ContenderFixture(id, BOUND);
    fixture.holdWorkers();
    Thread submitter =
        ContenderFixture.inBackground(() -> fixture.pool.execute(fixture::waitAtGate));

    assertThat(ContenderFixture.blocks(submitter)).isTrue();
    fixture.release();
    submitter.join();
  }

  @ParameterizedTest
  @MethodSource("withDrain")
  void shutsDownAtOnceAndThenRunsTheBacklog(String id) throws Exception {
    fixture = new ContenderFixture(id, 2 * BOUND);
    fixture.holdWorkers();
    fixture.enqueue(BOUND);
    fixture.pool.shutdown();

    assertThat(fixture.pool.isShutdown()).isTrue();
    assertThat(fixture.pool.awaitTermination(1, TimeUnit.MILLISECONDS)).isFalse();
    assertThat(fixture.ran).hasValue(0);
    fixture.release();
    fixture.awaitTermination();
    assertThat(fixture.ran).hasValue(BOUND);
    assertThat(fixture.interrupted).hasValue(0);
  }

  @ParameterizedTest
  @MethodSource("queueWithoutDrain")
  void blocksInShutdownAndDropsTheBacklog(String id) throws Exception {
    fixture = new ContenderFixture(id, BOUND);
    fixture.holdWorkers();
    fixture.enqueue(BOUND);
    Thread stopper = ContenderFixture.inBackground(fixture.pool::shutdown);

    assertThat(ContenderFixture.blocks(stopper)).isTrue();
    fixture.release();
    stopper.join();
    fixture.awaitTermination();
    assertThat(fixture.ran).hasValueLessThan(BOUND);
  }

  @ParameterizedTest
  @MethodSource("withHandBack")
  void handsTheBacklogBackAndInterruptsItsWorkers(String id) throws Exception {
    fixture = new ContenderFixture(id, 2 * BOUND);
    fixture.holdWorkers();
    fixture.enqueue(BOUND);
    List<Runnable> returned = fixture.pool.shutdownNow();
    fixture.awaitTermination();

    assertThat(fixture.interrupted).hasValue(ContenderFixture.WORKERS);
    assertThat(fixture.ran.get() + returned.size()).isEqualTo(BOUND);
    returned.forEach(Runnable::run);
    assertThat(fixture.ran).hasValue(BOUND);
  }

  @ParameterizedTest
  @MethodSource("queueWithoutHandBack")
  void losesTheBacklogOnShutdownNow(String id) throws Exception {
    fixture = new ContenderFixture(id, 2 * BOUND);
    fixture.holdWorkers();
    fixture.enqueue(BOUND);
    List<Runnable> returned = fixture.pool.shutdownNow();
    fixture.awaitTermination();

    assertThat(fixture.interrupted).hasValue(ContenderFixture.WORKERS);
    assertThat(fixture.ran.get() + returned.size()).isLessThan(BOUND);
  }
}
