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
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Each contender can do what it claims, and cannot do what it is said to lack. */
@Timeout(30)
class ContendersAbilityTest {
  // A power of two, which no pool has to round.
  private static final int BOUND = 16;

  private Trial trial;

  static Stream<String> withWorkers() {
    return Trial.ids(lacks -> !lacks.contains(Ability.WORKERS));
  }

  static Stream<String> withoutWorkers() {
    return Trial.ids(lacks -> lacks.contains(Ability.WORKERS));
  }

  static Stream<String> withQueue() {
    return Trial.ids(lacks -> !lacks.contains(Ability.QUEUE));
  }

  static Stream<String> withoutQueue() {
    return Trial.ids(lacks -> lacks.contains(Ability.QUEUE));
  }

  static Stream<String> withBound() {
    return Trial.ids(lacks -> !lacks.contains(Ability.BOUND));
  }

  static Stream<String> queueWithoutBound() {
    return Trial.ids(lacks -> lacks.contains(Ability.BOUND) && !lacks.contains(Ability.QUEUE));
  }

  static Stream<String> withAsync() {
    return Trial.ids(lacks -> !lacks.contains(Ability.ASYNC));
  }

  static Stream<String> withoutAsync() {
    return Trial.ids(lacks -> lacks.contains(Ability.ASYNC));
  }

  static Stream<String> withDrain() {
    return Trial.ids(lacks -> !lacks.contains(Ability.DRAIN));
  }

  static Stream<String> queueWithoutDrain() {
    return Trial.ids(lacks -> lacks.contains(Ability.DRAIN) && !lacks.contains(Ability.QUEUE));
  }

  static Stream<String> withHandBack() {
    return Trial.ids(lacks -> !lacks.contains(Ability.HAND_BACK));
  }

  static Stream<String> queueWithoutHandBack() {
    return Trial.ids(lacks -> lacks.contains(Ability.HAND_BACK) && !lacks.contains(Ability.QUEUE));
  }

  @AfterEach
  void end() throws InterruptedException {
    trial.end();
  }

  @ParameterizedTest
  @MethodSource("withWorkers")
  void runsTasksOnPrestartedWorkers(String id) throws Exception {
    trial = new Trial(id, BOUND);
    List<Thread> prestarted = trial.spec.started();
    if (trial.pool instanceof ForkJoinPool forkJoin) {
      assertThat(forkJoin.getPoolSize()).isEqualTo(Trial.WORKERS);
    }

    trial.holdWorkers();
    trial.end();

    assertThat(trial.spec.started()).isEqualTo(prestarted);
    if (trial.pool instanceof ForkJoinPool) {
      assertThat(trial.held).hasSize(Trial.WORKERS).allMatch(Thread::isDaemon);
      assertThat(trial.spec.endings).hasValue(Trial.WORKERS);
    } else {
      assertThat(trial.held).containsExactlyInAnyOrderElementsOf(prestarted);
    }
  }

  @ParameterizedTest
  @MethodSource("withoutWorkers")
  void runsMoreTasksAtOnceThanTheWorkersAskedFor(String id) throws Exception {
    trial = new Trial(id, BOUND);
    trial.holdWorkers();
    trial.holdWorkers();

    assertThat(trial.held).hasSize(2 * Trial.WORKERS);
  }

  @ParameterizedTest
  @MethodSource("withQueue")
  void keepsATaskUntilAWorkerIsFree(String id) throws Exception {
    trial = new Trial(id, BOUND);
    trial.holdWorkers();
    Future<?> task = trial.pool.submit(() -> {});

    assertThat(task.isDone()).isFalse();
    trial.release();
    task.get(Trial.PATIENCE_SECONDS, TimeUnit.SECONDS);
  }

  @ParameterizedTest
  @MethodSource("withoutQueue")
  void startsATaskAtOnceOrKeepsItsSubmitter(String id) throws Exception {
    trial = new Trial(id, BOUND);
    trial.holdWorkers();
    CountDownLatch started = new CountDownLatch(1);
    Thread submitter = Trial.inBackground(() -> trial.pool.execute(started::countDown));

    if (Trial.blocks(submitter)) {
      trial.release();
    }
    Trial.await(started);
  }

  @ParameterizedTest
  @MethodSource("withBound")
  void rejectsBeyondTheBound(String id) throws Exception {
    trial = new Trial(id, BOUND);
    trial.holdWorkers();
    trial.enqueue(BOUND);

    assertThatThrownBy(() -> trial.enqueue(1)).isInstanceOf(RejectedExecutionException.class);
    assertThat(trial.spec.rejections)
        .as("only Jetty has no hook")
        .hasValue(id.equals("jetty") ? 0 : 1);
  }

  static Stream<String> withHandler() {
    return withBound().filter(id -> !id.equals("jetty"));
  }

  @ParameterizedTest
  @MethodSource("withHandler")
  void dropsATaskThatTheHandlerOnlyCounts(String id) throws Exception {
    trial = new Trial(id, BOUND);
    trial.holdWorkers();
    trial.spec.onlyCounts = true;
    trial.enqueue(BOUND + 5);
    trial.end();

    assertThat(trial.spec.rejections).hasValue(5);
    assertThat(trial.ran).hasValue(BOUND);
  }

  @ParameterizedTest
  @MethodSource("queueWithoutBound")
  void queuesFarBeyondTheBound(String id) throws Exception {
    trial = new Trial(id, BOUND);
    trial.holdWorkers();
    trial.enqueue(100 * BOUND);
    trial.end();

    assertThat(trial.ran).hasValue(100 * BOUND);
  }

  @ParameterizedTest
  @MethodSource("withAsync")
  void returnsFromExecuteWhileNoTaskCanEnd(String id) throws Exception {
    trial = new Trial(id, BOUND);
    trial.holdWorkers();

    trial.pool.execute(trial::waitAtGate);
  }

  @ParameterizedTest
  @MethodSource("withoutAsync")
  void keepsTheSubmitterWhileNoTaskCanEnd(String id) throws Exception {
    trial = new Trial(id, BOUND);
    trial.holdWorkers();
    Thread submitter = Trial.inBackground(() -> trial.pool.execute(trial::waitAtGate));

    assertThat(Trial.blocks(submitter)).isTrue();
    trial.release();
    submitter.join();
  }

  @ParameterizedTest
  @MethodSource("withDrain")
  void shutsDownAtOnceAndThenRunsTheBacklog(String id) throws Exception {
    trial = new Trial(id, BOUND);
    trial.holdWorkers();
    trial.enqueue(BOUND);
    trial.pool.shutdown();

    assertThat(trial.pool.isShutdown()).isTrue();
    assertThat(trial.pool.awaitTermination(1, TimeUnit.MILLISECONDS)).isFalse();
    assertThat(trial.ran).hasValue(0);
    trial.release();
    trial.awaitTermination();
    assertThat(trial.ran).hasValue(BOUND);
    assertThat(trial.interrupted).hasValue(0);
  }

  @ParameterizedTest
  @MethodSource("queueWithoutDrain")
  void blocksInShutdownAndDropsTheBacklog(String id) throws Exception {
    trial = new Trial(id, BOUND);
    trial.holdWorkers();
    trial.enqueue(BOUND);
    Thread stopper = Trial.inBackground(trial.pool::shutdown);

    assertThat(Trial.blocks(stopper)).isTrue();
    trial.release();
    stopper.join();
    trial.awaitTermination();
    assertThat(trial.ran).hasValueLessThan(BOUND);
  }

  @ParameterizedTest
  @MethodSource("withHandBack")
  void handsTheBacklogBackAndInterruptsItsWorkers(String id) throws Exception {
    trial = new Trial(id, BOUND);
    trial.holdWorkers();
    trial.enqueue(BOUND);
    List<Runnable> returned = trial.pool.shutdownNow();
    trial.awaitTermination();

    assertThat(trial.interrupted).hasValue(Trial.WORKERS);
    assertThat(trial.ran.get() + returned.size()).isEqualTo(BOUND);
    returned.forEach(Runnable::run);
    assertThat(trial.ran).hasValue(BOUND);
  }

  @ParameterizedTest
  @MethodSource("queueWithoutHandBack")
  void losesTheBacklogOnShutdownNow(String id) throws Exception {
    trial = new Trial(id, BOUND);
    trial.holdWorkers();
    trial.enqueue(BOUND);
    List<Runnable> returned = trial.pool.shutdownNow();
    trial.awaitTermination();

    assertThat(trial.interrupted).hasValue(Trial.WORKERS);
    assertThat(trial.ran.get() + returned.size()).isLessThan(BOUND);
  }
}
