package dev.millrace.engine;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.concurrent.Parking;
import dev.millrace.observe.Monitoring;
import dev.millrace.observe.TaskRecorder;
import dev.millrace.policy.Growth;
import dev.millrace.queue.WaitingQueue;
import dev.millrace.support.Await;
import dev.millrace.support.Gate;
import dev.millrace.support.Task;
import dev.millrace.support.TestThreads;
import dev.millrace.task.FutureLinks;
import dev.millrace.task.QueuedTask;
import java.util.List;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongSupplier;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A policy of a few lines, in front of the growth policy, works over every kind of queue. */
class AdmissionPolicyTest {
  @AutoClose final TestThreads testThreads = new TestThreads();

  /** Refuses a task while the oldest queued one has waited too long. */
  private record WaitLimit(QueueConfig queue, LongSupplier clock, long longestWait)
      implements AdmissionPolicy {
    @Override
    public boolean admit(Runnable task, AdmissionSteps steps) {
      return queue.workQueue().heads().stream().allMatch(this::isRecent)
          && queue.growth().admit(task, steps);
    }

    private boolean isRecent(Runnable entry) {
      return clock.getAsLong() - ((QueuedTask) entry).submittedAt() <= longestWait;
    }
  }

  static Stream<Named<QueueConfig>> queues() {
    return Stream.of(
        Named.of(
            "first in, first out", QueueConfig.queueFirst(WorkQueue.of(new WaitingQueue<>(9)))),
        Named.of(
            "by priority",
            QueueConfig.queueFirst(
                WorkQueue.of(WaitingQueue.byPriority(9, QueuedTask::priority, Parking.SYSTEM)))),
        Named.of(
            "striped",
            QueueConfig.queueFirst(WorkQueue.of(WaitingQueue.striped(2, 9, 4, Parking.SYSTEM)))),
        Named.of("a user's", QueueConfig.queueFirst(WorkQueue.of(new LinkedBlockingQueue<>(9)))),
        Named.of("queue only", QueueConfig.queueOnly(WorkQueue.of(new WaitingQueue<>(9)))),
        Named.of("by load", QueueConfig.byLoad(new WaitingQueue<>(1), 9, Growth.THREADS_FIRST)));
  }

  @ParameterizedTest
  @MethodSource("queues")
  void aLimitOnWaitingTimeRefusesAndRecovers(QueueConfig queue) throws Exception {
    AtomicLong clock = new AtomicLong();
    Engine engine = newEngine(queue, new WaitLimit(queue, clock::get, 10));
    Predicate<Runnable> submit = task -> engine.admit(new QueuedTask(task, task, 0, clock.get()));
    Gate busy = testThreads.gate();
    List<Task> tasks = Task.empty(4);
    try {
      assertThat(submit.test(busy::pass)).isTrue();
      busy.awaitArrivals(1);
      assertThat(submit.test(tasks.get(0))).isTrue();
      clock.set(10);
      assertThat(submit.test(tasks.get(1))).isTrue();
      clock.set(11);
      assertThat(submit.test(tasks.get(2))).isFalse();

      busy.open();
      Await.until("the queue is empty", () -> engine.queued() == 0);
      assertThat(submit.test(tasks.get(3))).isTrue();
    } finally {
      engine.shutdown();
    }

    assertThat(engine.awaitTermination(SECONDS.toNanos(Await.PATIENCE_SECONDS))).isTrue();
    assertThat(tasks).map(Task::runs).containsExactly(1, 1, 0, 1);
  }

  private Engine newEngine(QueueConfig queue, AdmissionPolicy policy) {
    PoolHooks hooks =
        new PoolHooks() {
          @Override
          public Thread newThread(Runnable worker) {
            return testThreads.newThread(worker);
          }

          @Override
          public void beforeExecute(Thread thread, Runnable task) {}

          @Override
          public void afterExecute(Runnable task, Throwable failure) {}

          @Override
          public void terminated() {}
        };
    return new Engine(
        new ThreadLimits(1, 1, 0, false),
        new QueueConfig(queue.workQueue(), queue.counter(), queue.growth(), policy),
        new TaskRunner(hooks, true, new TaskRecorder("", Monitoring.OFF), new FutureLinks(false)),
        /* purges= */ false);
  }
}
