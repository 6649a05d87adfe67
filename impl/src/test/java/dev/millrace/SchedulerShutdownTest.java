package dev.millrace;

import static java.util.concurrent.TimeUnit.DAYS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.support.Await;
import dev.millrace.support.Gate;
import dev.millrace.support.Task;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

@SuppressWarnings("FutureReturnValueIgnored")
class SchedulerShutdownTest extends SchedulerFixture {
  @Test
  void byDefaultDelayedTasksStillRunAndPeriodicOnesEnd() throws Exception {
    ScheduledThreadPoolExecutor scheduler = scheduler(2);
    AtomicInteger terminations = new AtomicInteger();
    hooks.terminated = terminations::incrementAndGet;
    Future<Integer> delayed = scheduler.schedule(() -> 1, 30, MILLISECONDS);
    Future<?> periodic = scheduler.scheduleAtFixedRate(() -> {}, 1, 1, DAYS);
    distant(scheduler).cancel(false);

    ContractFixture.finish(scheduler);

    assertThat(delayed.get()).isEqualTo(1);
    assertThat(periodic).isCancelled();
    assertThat(terminations).hasValue(1);
    assertThatThrownBy(() -> distant(scheduler)).isInstanceOf(RejectedExecutionException.class);
  }

  @Test
  void withoutThatPolicyOnlyWhatIsDueRuns() throws Exception {
    ScheduledThreadPoolExecutor scheduler = scheduler(1);
    Gate gate = fixture.occupy(scheduler, 1);
    Future<Integer> due = scheduler.submit(() -> 1);
    Future<?> later = distant(scheduler);
    scheduler.shutdown();
    assertThat(later).isNotDone();

    scheduler.setExecuteExistingDelayedTasksAfterShutdownPolicy(false);
    gate.open();

    Await.termination(scheduler);
    assertThat(due.get()).isEqualTo(1);
    assertThat(later).isCancelled();
  }

  @Test
  void periodicTasksGoOnForAsLongAsThePolicySays() throws Exception {
    ScheduledThreadPoolExecutor scheduler = scheduler(2);
    scheduler.setContinueExistingPeriodicTasksAfterShutdownPolicy(true);
    Task task = Task.empty();
    Future<?> future = scheduler.scheduleWithFixedDelay(task, 0, 1, MILLISECONDS);
    scheduler.shutdown();
    int before = task.runs();
    Await.until("it goes on", () -> task.runs() > before + 5);
    assertThat(scheduler.isTerminated()).isFalse();

    scheduler.setContinueExistingPeriodicTasksAfterShutdownPolicy(false);

    Await.termination(scheduler);
    assertThat(future).isCancelled();
  }

  @Test
  void aPeriodicTaskThatIsRunningIsNotQueuedAgain() throws Exception {
    ScheduledThreadPoolExecutor scheduler = scheduler(1);
    Gate gate = fixture.gate();
    Task task = Task.of(gate::pass);
    Future<?> future = scheduler.scheduleAtFixedRate(task, 0, 1, NANOSECONDS);
    gate.awaitArrivals(1);

    scheduler.shutdown();
    gate.open();

    Await.termination(scheduler);
    assertThat(task.runs()).isEqualTo(1);
    assertThat(future).isCancelled();
    assertThat(scheduler.getQueue()).isEmpty();
  }

  @Test
  void cancellingTheLastTimerEndsIt() throws Exception {
    ScheduledThreadPoolExecutor scheduler = scheduler(2);
    scheduler.setRemoveOnCancelPolicy(true);
    Future<?> last = distant(scheduler);
    scheduler.shutdown();

    last.cancel(false);

    Await.termination(scheduler);
  }

  @Test
  void shutdownNowReturnsEveryTimerUncancelled() throws Exception {
    ScheduledThreadPoolExecutor scheduler = scheduler(1);
    List<Object> futures =
        List.of(distant(scheduler), scheduler.scheduleAtFixedRate(() -> {}, 2, 1, DAYS));

    List<Object> returned = new ArrayList<>(scheduler.shutdownNow());

    assertThat(returned)
        .containsExactlyInAnyOrderElementsOf(futures)
        .noneMatch(each -> ((Future<?>) each).isDone());
    Await.termination(scheduler);
  }
}
