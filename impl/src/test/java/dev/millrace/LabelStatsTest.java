package dev.millrace;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.millrace.monitor.LabelStats;
import dev.millrace.monitor.LabelTable;
import dev.millrace.monitor.RunningTask;
import dev.millrace.policy.Labelled;
import dev.millrace.policy.Prioritized;
import dev.millrace.policy.Queueing;
import dev.millrace.support.Await;
import dev.millrace.support.Gate;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Statistics by label, and tasks that bring their own. */
@SuppressWarnings("FutureReturnValueIgnored")
class LabelStatsTest {
  @AutoClose final PoolFixture fixture = new PoolFixture();

  private static final class Named extends Labelled implements Runnable {
    private final Runnable body;

    Named(String label, Runnable body) {
      super(label);
      this.body = body;
    }

    @Override
    public void run() {
      body.run();
    }
  }

  private static PoolBuilder builder() {
    return MillraceExecutor.builder("p")
        .threads(2)
        .queueCapacity(100_000)
        .uncaughtExceptionHandler((thread, failure) -> {})
        .statsByLabel();
  }

  private static Named failing(String label) {
    return new Named(
        label,
        () -> {
          throw new IllegalStateException("broken");
        });
  }

  private static List<LabelStats> labelsAtTheEnd(ThreadPoolExecutor pool)
      throws InterruptedException {
    pool.shutdown();
    Await.termination(pool);
    return ((ManagedPool) pool).labels();
  }

  @Test
  void aTaskThatIsGivenAPriorityKeepsItsLabel() throws Exception {
    MillraceExecutor pool = builder().queueing(Queueing.PRIORITY).build();

    pool.execute(Prioritized.runnable(1, failing("mail")));
    pool.submit(Prioritized.callable(1, () -> "done"));

    assertThat(labelsAtTheEnd(pool))
        .extracting(LabelStats::label)
        .containsExactlyInAnyOrder("mail", LabelStatsTest.class.getName());
  }

  @Test
  void aSchedulersTaskWithAResultKeepsItsLabel() throws Exception {
    MillraceScheduler scheduler =
        MillraceScheduler.builder("s").threads(1).queueCapacity(9).statsByLabel().build();

    scheduler.submit(failing("mail"), "result");

    assertThat(labelsAtTheEnd(scheduler))
        .extracting(LabelStats::label, LabelStats::failed)
        .containsExactly(tuple("mail", 1L));
  }

  @Test
  void eachWayOfSubmittingIsCountedOnceUnderItsLabel() throws Exception {
    MillraceExecutor pool = builder().build();

    pool.execute(failing("execute"));
    pool.submit(failing("submit"));
    pool.submitCompletable(failing("completable"));
    pool.execute(
        new Named("caught", () -> pool.countFailure("caught", new IllegalStateException())));
    for (int i = 0; i < 50_000; i++) {
      pool.execute(new Named("quick", () -> {}));
    }

    assertThat(labelsAtTheEnd(pool))
        .extracting(LabelStats::label, LabelStats::completed, LabelStats::failed)
        .containsExactlyInAnyOrder(
            tuple("execute", 1L, 1L),
            tuple("submit", 1L, 1L),
            tuple("completable", 1L, 1L),
            tuple("caught", 1L, 1L),
            tuple("quick", 50_000L, 0L));
    assertThat(pool.stats().failed()).isEqualTo(4);
  }

  @Test
  void soIsEachRunOfATimer() throws Exception {
    AtomicInteger runs = new AtomicInteger();
    MillraceScheduler scheduler =
        MillraceScheduler.builder("s")
            .threads(1)
            .queueCapacity(10)
            .onPeriodicFailure((task, failure) -> runs.incrementAndGet() < 3)
            .statsByLabel()
            .build();

    scheduler.execute(failing("once"));
    Future<?> periodic = scheduler.scheduleWithFixedDelay(failing("periodic"), 0, 1, MILLISECONDS);
    Await.until("it has ended", periodic::isDone);

    assertThat(labelsAtTheEnd(scheduler))
        .extracting(LabelStats::label, LabelStats::completed, LabelStats::failed)
        .containsExactlyInAnyOrder(tuple("once", 1L, 1L), tuple("periodic", 3L, 3L));
  }

  @Test
  void aRunAndTheWaitBehindItAreTimed() throws Exception {
    MillraceExecutor pool = builder().threads(1).build();
    Gate gate = fixture.gate();

    pool.execute(new Named("slow", gate::pass));
    pool.execute(new Named("behind", () -> {}));
    gate.awaitArrivals(1);
    Thread.sleep(30);
    gate.open();

    Map<String, LabelStats> labels = new HashMap<>();
    labelsAtTheEnd(pool).forEach(each -> labels.put(each.label(), each));
    assertThat(labels.get("slow").totalRun())
        .isGreaterThanOrEqualTo(Duration.ofMillis(30))
        .isEqualTo(labels.get("slow").longestRun());
    assertThat(labels.get("behind").totalWait()).isGreaterThanOrEqualTo(Duration.ofMillis(30));
  }

  @Test
  void theNumberOfLabelsIsBoundedAndNoTaskGoesUncounted() throws Exception {
    AtomicInteger next = new AtomicInteger();
    MillraceExecutor pool = builder().label(task -> "user\n" + next.incrementAndGet()).build();

    for (int i = 0; i < 5_000; i++) {
      pool.execute(new Named("overridden", () -> {}));
    }

    List<LabelStats> labels = labelsAtTheEnd(pool);
    assertThat(labels).hasSize(LabelTable.MOST_LABELS + 1);
    assertThat(labels).map(LabelStats::label).contains("user 1", LabelTable.OTHERS);
    assertThat(labels.stream().mapToLong(LabelStats::completed).sum()).isEqualTo(5_000);
  }

  @Test
  void aPoolFromAConstructorShowsATasksOwnLabel() throws Exception {
    MillraceExecutor pool = new MillraceExecutor(2, 2, 0, SECONDS, new MillraceQueue<>(10));
    Gate gate = fixture.gate();

    pool.execute(new Named("executed", gate::pass));
    pool.submit(new Named("submitted", gate::pass));
    gate.awaitArrivals(2);

    assertThat(pool.running())
        .map(RunningTask::label)
        .containsExactlyInAnyOrder("executed", "submitted");
    gate.open();
    assertThat(labelsAtTheEnd(pool)).isEmpty();
  }
}
