package dev.millrace.engine.bound;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.concurrent.Parking;
import dev.millrace.engine.Engine;
import dev.millrace.engine.admission.QueueConfig;
import dev.millrace.engine.worker.PoolHooks;
import dev.millrace.engine.worker.TaskRunner;
import dev.millrace.observe.Monitoring;
import dev.millrace.observe.TaskRecorder;
import dev.millrace.policy.Growth;
import dev.millrace.queue.ForeignWorkQueue;
import dev.millrace.queue.WaitingQueue;
import dev.millrace.support.Gate;
import dev.millrace.support.Task;
import dev.millrace.support.TestThreads;
import dev.millrace.task.DetailedJob;
import dev.millrace.task.FutureLinks;
import dev.millrace.task.Job;
import java.util.List;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A new kind of bound is one small class, and works over every queue and every way out. */
class QueueLimitTest {
  @AutoClose final TestThreads testThreads = new TestThreads();

  private final WeightLimit limit = new WeightLimit();
  private Engine engine;

  /** Bounds the sum of the waiting jobs' weights, for which their priorities stand in. */
  private static final class WeightLimit implements QueueLimit {
    final AtomicLong waiting = new AtomicLong();

    @Override
    public Answer tryEnter(Job job) {
      if (waiting.addAndGet(job.priority()) <= 10) {
        return Answer.ACCEPTED;
      }
      leave(job);
      return Answer.refused(() -> "it is too heavy");
    }

    @Override
    public void leave(Job job) {
      waiting.addAndGet(-job.priority());
    }
  }

  static Stream<Named<QueueConfig>> queues() {
    return Stream.of(
        Named.of("first in, first out", QueueConfig.queueFirst(new WaitingQueue<>(3))),
        Named.of(
            "by priority",
            QueueConfig.queueFirst(WaitingQueue.byPriority(3, entry -> 0, Parking.SYSTEM))),
        Named.of("striped", QueueConfig.queueFirst(WaitingQueue.striped(2, 3, 4, Parking.SYSTEM))),
        Named.of(
            "a user's", QueueConfig.queueFirst(new ForeignWorkQueue(new LinkedBlockingQueue<>(3)))),
        Named.of("queue only", QueueConfig.queueOnly(new WaitingQueue<>(3))),
        Named.of("by load", QueueConfig.byLoad(new WaitingQueue<>(1), 3, Growth.THREADS_FIRST)));
  }

  @ParameterizedTest
  @MethodSource("queues")
  void itRefusesWithItsOwnReasonAndRecovers(QueueConfig queue) {
    Gate busy = occupy(queue);
    List<Task> tasks = Task.empty(3);

    assertThat(submit(tasks.get(0), 10)).isSameAs(Answer.ACCEPTED);
    assertThat(submit(tasks.get(1), 1).reason()).isEqualTo("it is too heavy");
    busy.open();
    tasks.get(0).awaitRun();
    assertThat(submit(tasks.get(2), 10)).isSameAs(Answer.ACCEPTED);

    tasks.get(2).awaitRun();
    assertThat(tasks.get(1).runs()).isZero();
    assertThat(limit.waiting).hasValue(0);
  }

  @ParameterizedTest
  @MethodSource("queues")
  void itHearsOfEveryOtherWayOut(QueueConfig queue) {
    occupy(queue);
    List<Task> tasks = Task.empty(4);
    assertThat(tasks.stream().map(task -> submit(task, 2)).toList())
        .containsExactly(Answer.ACCEPTED, Answer.ACCEPTED, Answer.ACCEPTED, Answer.FULL);
    assertThat(limit.waiting).hasValue(6);

    engine.withdraw(tasks.get(1));
    assertThat(limit.waiting).hasValue(4);
    AtomicInteger visits = new AtomicInteger();
    engine.dropQueued(false, job -> visits.incrementAndGet() == 1, job -> {});
    assertThat(limit.waiting).hasValue(2);
    engine.shutdownNow();
    assertThat(limit.waiting).hasValue(0);
  }

  @AfterEach
  void stop() {
    engine.shutdownNow();
  }

  private Answer submit(Runnable task, int weight) {
    return engine.admission().admit(new DetailedJob(task, task, task, null, "", weight, null));
  }

  private Gate occupy(QueueConfig queue) {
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
    queue.bound().add(limit);
    TaskRunner runner =
        new TaskRunner(
            hooks,
            true,
            new TaskRecorder("", Monitoring.OFF, null),
            new FutureLinks(false),
            false,
            null,
            null);
    engine = new Engine(new ThreadLimits(1, 1, 0, false), queue, runner, /* purges= */ false);
    Gate busy = testThreads.gate();
    assertThat(submit(busy::pass, 7)).isSameAs(Answer.ACCEPTED);
    busy.awaitArrivals(1);
    return busy;
  }
}
