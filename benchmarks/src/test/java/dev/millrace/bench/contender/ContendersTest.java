package dev.millrace.bench.contender;

import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(30)
class ContendersTest {
  private static final int SUBMITTERS = 4;
  private static final int TASKS = 1_024;

  static Stream<String> ids() {
    return Contenders.all().stream()
        .filter(each -> each.minimumJava() <= Runtime.version().feature())
        .filter(each -> !each.family().equals(Family.BARE) && !Family.isService(each.family()))
        .map(Contender::id);
  }

  @Test
  void bareThreadsParkUntilTheyAreWokenAndJoined() throws Exception {
    ContenderFixture fixture = new ContenderFixture("bare-threads", TASKS);
    assertThat(fixture.pool.awaitTermination(1, TimeUnit.MILLISECONDS)).isFalse();

    fixture.end();

    assertThat(fixture.pool.isTerminated()).isTrue();
  }

  @Test
  void theGrowingBaselineGrowsBeforeItQueues() throws Exception {
    ContenderFixture fixture = new ContenderFixture("jdk-core-timeout", TASKS);

    fixture.holdWorkers();

    assertThat(fixture.held).hasSize(ContenderFixture.WORKERS);
    assertThat(((ThreadPoolExecutor) fixture.pool).allowsCoreThreadTimeOut()).isTrue();
    fixture.end();
  }

  @ParameterizedTest
  @ValueSource(strings = {"millrace-priority", "jdk-priority"})
  void bothPriorityPoolsOrderTheSameTasks(String id) throws Exception {
    ContenderFixture fixture = new ContenderFixture(id, TASKS);
    fixture.holdWorkers();

    List.of(3, 8, 1).forEach(priority -> fixture.pool.execute(new RankedTask(priority, () -> {})));

    assertThat(fixture.pool.shutdownNow())
        .map(task -> ((RankedTask) task).priority())
        .containsExactly(8, 3, 1);
    fixture.end();
  }

  @Test
  void listsEveryContenderOnAnyJdk() {
    assertThat(general())
        .extracting(Contender::id)
        .containsExactly(
            "millrace",
            "jdk-linked",
            "jdk-array",
            "jdk-transfer",
            "jdk-synchronous",
            "fork-join",
            "lock-monitor",
            "lock-condition",
            "jdk-conversant",
            "jboss",
            "jetty",
            "tomcat",
            "threadly",
            "jctools",
            "jctools-spinning",
            "disruptor",
            "netty-group",
            "jdk-millrace-queue",
            "millrace-linked",
            "millrace-array",
            "millrace-no-spin",
            "millrace-slack",
            "virtual",
            "inline",
            "thread-per-task",
            "jdk-linked-again");
    assertThat(general())
        .filteredOn(each -> each.minimumJava() > 17)
        .extracting(Contender::id)
        .containsExactly("virtual");
    assertThat(Contenders.baseline().id()).isEqualTo("jdk-linked");
  }

  @Test
  void everyGeneralPoolHasADesign() {
    assertThat(general())
        .allSatisfy(each -> assertThat(Design.of(each.id())).as(each.id()).isPresent());
  }

  @Test
  void describesEachInOneShortLine() {
    assertThat(Contenders.all())
        .extracting(Contender::about)
        .allMatch(about -> about.matches(".{1,70}"));
  }

  @Test
  void refusesAnUnknownId() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Contenders.named("nobody"))
        .withMessage("Unknown contender 'nobody'");
  }

  @ParameterizedTest
  @MethodSource("ids")
  void runsEachTaskOnce(String id) throws Exception {
    ContenderFixture fixture = new ContenderFixture(id, TASKS);
    AtomicIntegerArray runs = new AtomicIntegerArray(TASKS);
    CountDownLatch done = new CountDownLatch(TASKS);
    List<Thread> submitters =
        IntStream.range(0, SUBMITTERS)
            .mapToObj(
                first ->
                    ContenderFixture.inBackground(
                        () -> submitShare(fixture.pool, first, runs, done)))
            .toList();
    ContenderFixture.await(done);
    for (Thread submitter : submitters) {
      submitter.join();
    }
    fixture.end();

    assertThat(IntStream.range(0, TASKS).map(runs::get).toArray()).containsOnly(1);
    assertThatThrownBy(() -> fixture.enqueue(1)).isInstanceOf(RejectedExecutionException.class);
  }

  @ParameterizedTest
  @MethodSource("ids")
  void returnsWhatACallableComputes(String id) throws Exception {
    ContenderFixture fixture = new ContenderFixture(id, TASKS);

    assertThat(
            fixture.pool.submit(() -> 42).get(ContenderFixture.PATIENCE_SECONDS, TimeUnit.SECONDS))
        .isEqualTo(42);
    fixture.end();
  }

  @ParameterizedTest
  @ValueSource(strings = {"jdk-linked", "lock-monitor", "lock-condition"})
  void theTextbookPoolsTerminateAtTheSamePointAsTheBaseline(String id) throws InterruptedException {
    ContenderFixture fixture = new ContenderFixture(id, TASKS);
    fixture.spec.lastAct = fixture::waitAtGate;

    fixture.pool.shutdown();

    assertThat(fixture.pool.awaitTermination(ContenderFixture.PATIENCE_SECONDS, TimeUnit.SECONDS))
        .isTrue();
    fixture.end();
  }

  @Test
  void jbossAwaitsTerminationDespiteALeftoverPermit() throws InterruptedException {
    ContenderFixture fixture = new ContenderFixture("jboss", TASKS);
    fixture.holdWorkers();
    fixture.pool.shutdown();
    long timeout = TimeUnit.MILLISECONDS.toNanos(20);
    long start = System.nanoTime();
    LockSupport.unpark(Thread.currentThread());

    assertThat(fixture.pool.awaitTermination(timeout, TimeUnit.NANOSECONDS)).isFalse();
    assertThat(System.nanoTime() - start).isGreaterThanOrEqualTo(timeout);
    fixture.end();
  }

  @Test
  void eachFamilyHasASubjectAndOneBaseline() {
    assertThat(
            Contenders.all().stream()
                .filter(each -> !each.family().equals(Family.BARE))
                .collect(groupingBy(Contender::family))
                .values())
        .allSatisfy(
            family ->
                assertThat(family)
                    .map(Contender::role)
                    .contains(Role.SUBJECT)
                    .containsOnlyOnce(Role.BASELINE));
  }

  @Test
  void aCaseTakesOnlyPoolsOfItsFamily() {
    assertThat(Contenders.named("millrace", Family.GROWING).id())
        .isEqualTo("millrace-threads-first");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Contenders.named("jboss", Family.GROWING));
  }

  private static List<Contender> general() {
    return Contenders.all().stream().filter(each -> each.family().equals(Family.GENERAL)).toList();
  }

  private static void submitShare(
      ExecutorService pool, int first, AtomicIntegerArray runs, CountDownLatch done) {
    for (int i = first; i < TASKS; i += SUBMITTERS) {
      int index = i;
      Runnable task =
          () -> {
            runs.incrementAndGet(index);
            done.countDown();
          };
      if (i < TASKS / 2) {
        pool.execute(task);
      } else {
        var unused = pool.submit(task);
      }
    }
  }
}
