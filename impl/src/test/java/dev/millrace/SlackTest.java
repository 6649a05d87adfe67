package dev.millrace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.concurrent.Parking;
import dev.millrace.policy.Growth;
import dev.millrace.policy.Queueing;
import dev.millrace.queue.Sleeper;
import dev.millrace.support.Await;
import dev.millrace.support.Gate;
import dev.millrace.support.ManualClock;
import dev.millrace.support.Task;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A pool's {@code slack}, on a clock that the test moves. {@code SlackModelTest} has its races. */
class SlackTest {
  private static final Duration SLACK = Duration.ofSeconds(1);

  @AutoClose final PoolFixture fixture = new PoolFixture();
  private final ManualClock clock = new ManualClock();
  private final AtomicInteger wakeUps = new AtomicInteger();
  private final AtomicInteger nappers = new AtomicInteger();
  private final List<Thread> workers = new CopyOnWriteArrayList<>();

  @ParameterizedTest
  @EnumSource
  void oneWakeUpServesManyTasks(Queueing queueing) {
    MillraceExecutor pool = napping(builder(1, 100).queueing(queueing));

    List<Task> tasks = ContractFixture.executeEmpty(pool, 10);
    assertThat(wakeUps.get()).isZero();
    clock.advance(SLACK);

    tasks.forEach(Task::awaitRun);
  }

  @Test
  void aTaskThatBlocksHoldsUpTheNextForOneSlackAtMost() {
    MillraceExecutor pool = napping(builder(3, 100));
    Gate gate = fixture.gate();
    for (int i = 0; i < 3; i++) {
      pool.execute(gate::pass);
    }

    clock.advance(SLACK);
    gate.awaitArrivals(1);
    clock.advance(SLACK);

    gate.awaitArrivals(3);
  }

  @Test
  void aCallerWhoWaitsDoesNotWaitForTheSlack() throws Exception {
    MillraceExecutor pool = napping(builder(2, 100));

    assertThat(fixture.call(() -> pool.submit(() -> 1).get()).result()).isEqualTo(1);
  }

  @Test
  void norDoesOneWithATimeOut() throws Exception {
    assertThat(PoolFixture.get(napping(builder(2, 100)).submit(() -> 1))).isEqualTo(1);
  }

  @Test
  void norDoesOneWhoJoins() throws Exception {
    MillraceExecutor pool = napping(builder(2, 100));

    assertThat(fixture.call(() -> pool.submitCompletable(() -> 1).join()).result()).isEqualTo(1);
  }

  /** The second has lost a moment since it was submitted, as has one that waits for room. */
  @ParameterizedTest
  @ValueSource(longs = {0, 1})
  void aTaskWhoseDeadlineIsNearDoesNotWaitForTheSlack(long nanosMore) {
    MillraceExecutor pool = napping(builder(2, 100).timing());
    Task task = Task.empty();

    pool.within(SLACK.multipliedBy(2).plusNanos(nanosMore)).execute(task);

    task.awaitRun();
  }

  @Test
  void invokeAnyDoesNotWaitForTheSlack() throws Exception {
    MillraceExecutor pool = napping(builder(2, 100));

    assertThat(fixture.call(() -> pool.invokeAny(List.of(() -> 1))).result()).isEqualTo(1);
  }

  @ParameterizedTest
  @EnumSource
  void aQueueThatIsHalfFullEndsTheNaps(Queueing queueing) {
    MillraceExecutor pool = napping(builder(1, 60).queueing(queueing));

    ContractFixture.executeEmpty(pool, 30).forEach(Task::awaitRun);
  }

  @Test
  void aShutdownDoesNotWaitForTheSlack() throws Exception {
    MillraceExecutor pool = napping(builder(2, 100));
    List<Task> tasks = ContractFixture.executeEmpty(pool, 3);

    ContractFixture.finish(pool);

    assertThat(tasks).allMatch(task -> task.runs() == 1);
  }

  @Test
  void aPoolWhoseTasksHaveStoppedSleepsUntilTheNext() {
    MillraceExecutor pool = napping(builder(2, 100));

    clock.advance(SLACK.multipliedBy(11));
    Await.until("both sleep", () -> nappers.get() == 0 && allAreParked());

    ContractFixture.executeEmpty(pool, 1).get(0).awaitRun();
  }

  @Test
  void rareTasksStartAtOnce() {
    MillraceExecutor pool = fixture.build(builder(2, 100));

    for (int i = 0; i < 100; i++) {
      ContractFixture.executeEmpty(pool, 1).get(0).awaitRun();
      clock.advance(SLACK);
    }
  }

  @Test
  void aSlackThatCannotWorkIsRefused() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> builder(1, 1).slack(Duration.ofNanos(-1)));
    assertThatThrownBy(() -> builder(1, 0).build()).hasMessageContaining("for slack");
    assertThatThrownBy(() -> builder(1, 1).growth(Growth.THREADS_FIRST).build())
        .hasMessageContaining("cannot have a slack");
    assertThatThrownBy(() -> builder(1, 1).expireAfter(SLACK).build())
        .hasMessageContaining("twice its slack");
    MillraceExecutor pool = fixture.build(builder(1, 1).timing());
    assertThatThrownBy(() -> pool.resize(limits -> limits.withRejectIfWaitExceeds(SLACK)))
        .hasMessageContaining("twice the slack");
  }

  private PoolBuilder builder(int threads, int capacity) {
    PoolBuilder builder =
        fixture
            .builder(threads, threads, capacity)
            .slack(SLACK)
            .threadFactory(
                body -> {
                  Thread worker = fixture.newThread(body);
                  workers.add(worker);
                  return worker;
                });
    builder.parking = new Counting();
    return builder;
  }

  /** Returns a pool through which so many tasks have passed that its workers nap. */
  private MillraceExecutor napping(PoolBuilder builder) {
    MillraceExecutor pool = fixture.build(builder.prestart(true));
    Await.until("its workers sleep", this::allAreParked);
    Gate gate = fixture.gate();
    int threads = pool.getMaximumPoolSize();
    for (int i = 0; i < threads; i++) {
      pool.execute(gate::pass);
    }
    gate.awaitArrivals(threads);
    ContractFixture.executeEmpty(pool, 25);

    gate.open();
    Await.until(
        "its workers nap",
        () -> pool.getQueue().isEmpty() && nappers.get() == Math.min(2, threads) && allAreParked());
    wakeUps.set(0);
    return pool;
  }

  private boolean allAreParked() {
    return workers.stream().allMatch(worker -> LockSupport.getBlocker(worker) instanceof Sleeper);
  }

  private final class Counting implements Parking {
    @Override
    public void park(Object blocker) {
      clock.park(blocker);
    }

    @Override
    public void parkNanos(Object blocker, long nanos) {
      nappers.incrementAndGet();
      clock.parkNanos(blocker, nanos);
      nappers.decrementAndGet();
    }

    @Override
    public void unpark(Thread thread) {
      wakeUps.incrementAndGet();
      clock.unpark(thread);
    }

    @Override
    public long nanoTime() {
      return clock.nanoTime();
    }

    @Override
    public boolean maySpin() {
      return false;
    }

    @Override
    public boolean mayNap() {
      return false;
    }

    @Override
    public void spinFor(long nanos) {}
  }
}
