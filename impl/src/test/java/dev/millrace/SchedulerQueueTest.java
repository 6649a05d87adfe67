package dev.millrace;

import static java.util.concurrent.TimeUnit.DAYS;
import static java.util.concurrent.TimeUnit.MICROSECONDS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.support.Await;
import dev.millrace.support.Gate;
import dev.millrace.support.Task;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;

@SuppressWarnings("FutureReturnValueIgnored")
class SchedulerQueueTest extends SchedulerFixture {
  @Test
  void theQueueShowsEveryTimerAndGivesUpOnlyThoseDue() throws Exception {
    ScheduledThreadPoolExecutor scheduler = scheduler(1);
    fixture.occupy(scheduler, 1);
    Runnable later = (Runnable) distant(scheduler);
    Runnable due = (Runnable) scheduler.submit(() -> {});
    BlockingQueue<Runnable> queue = scheduler.getQueue();
    List<Runnable> drained = new ArrayList<>();

    assertThat(queue).hasSize(2).containsExactlyInAnyOrder(later, due);
    assertThat(queue.peek()).isSameAs(due);
    queue.drainTo(drained);
    assertThat(drained).containsExactly(due);
    assertThat(queue.poll()).isNull();
    assertThat(queue.poll(1, MILLISECONDS)).isNull();
    assertThat(queue.peek()).isSameAs(later);
    queue.clear();
    assertThat(queue).isEmpty();
  }

  @Test
  void aTimerCanBeTakenOutAndPutBack() throws Exception {
    ScheduledThreadPoolExecutor scheduler = scheduler(1);
    Gate gate = fixture.occupy(scheduler, 1);
    Future<Integer> future = scheduler.submit(() -> 1);
    BlockingQueue<Runnable> queue = scheduler.getQueue();

    assertThat(scheduler(1).remove((Runnable) future)).isFalse();
    assertThat(scheduler.remove((Runnable) future)).isTrue();
    assertThat(scheduler.remove((Runnable) future)).isFalse();
    queue.add((Runnable) future);
    Iterator<Runnable> all = queue.iterator();
    all.next();
    all.remove();
    assertThat(queue).isEmpty();
    queue.put((Runnable) future);
    gate.open();

    assertThat(PoolFixture.get(future)).isEqualTo(1);
    assertThatThrownBy(() -> queue.add(() -> {})).isInstanceOf(ClassCastException.class);
  }

  @Test
  void aCancelledTimerStaysUnlessThePolicyRemovesIt() {
    ScheduledThreadPoolExecutor scheduler = scheduler(1);

    distant(scheduler).cancel(false);
    assertThat(scheduler.getQueue()).hasSize(1);
    scheduler.purge();
    assertThat(scheduler.getQueue()).isEmpty();

    scheduler.setRemoveOnCancelPolicy(true);
    distant(scheduler).cancel(false);
    scheduler.scheduleAtFixedRate(() -> {}, 1, 1, DAYS).cancel(false);
    assertThat(scheduler.getQueue()).isEmpty();
  }

  @Test
  void aCancelledTimerLetsGoOfItsPayload() {
    ScheduledThreadPoolExecutor scheduler = scheduler(1);
    Task task = Task.empty();
    WeakReference<Task> payload = new WeakReference<>(task);
    Future<?> future = scheduler.schedule(task, 1, DAYS);
    task = null;

    future.cancel(false);

    Await.collected(List.of(payload));
  }

  @Test
  void aCancelThatRacesExpiryGivesOneOutcome() throws Exception {
    ScheduledThreadPoolExecutor scheduler = scheduler(2);
    scheduler.setRemoveOnCancelPolicy(true);
    Map<Task, Boolean> cancelled = new HashMap<>();

    for (int i = 0; i < 3_000; i++) {
      Task task = Task.empty();
      Future<?> future = scheduler.schedule(task, i % 50, MICROSECONDS);
      LockSupport.parkNanos(i % 3);
      cancelled.put(task, future.cancel(false));
    }
    ContractFixture.finish(scheduler);

    assertThat(cancelled)
        .allSatisfy((task, won) -> assertThat(task.runs()).isBetween(won ? 0 : 1, 1));
    assertThat(scheduler.getQueue()).isEmpty();
  }

  @Test
  void removingDecoratedPeriodicTimersKeepsTheOthersInOrder() {
    Random random = new Random(1);
    decoration = task -> new ReorderedTimer<>(task, random.nextInt(1_000), 0);
    ScheduledThreadPoolExecutor scheduler = scheduler(1);
    List<ReorderedTimer<?>> timers = new ArrayList<>();
    for (int i = 0; i < 300; i++) {
      timers.add((ReorderedTimer<?>) scheduler.scheduleAtFixedRate(() -> {}, 1, 1, DAYS));
    }

    while (!timers.isEmpty()) {
      int lowest = timers.stream().mapToInt(ReorderedTimer::rank).min().orElseThrow();
      assertThat(((ReorderedTimer<?>) scheduler.getQueue().peek()).rank()).isEqualTo(lowest);
      Runnable leaving = timers.remove(random.nextInt(timers.size()));
      assertThat(scheduler.getQueue().contains(leaving)).isTrue();
      assertThat(scheduler.remove(leaving)).isTrue();
      assertThat(scheduler.getQueue().contains(leaving)).isFalse();
    }
  }
}
