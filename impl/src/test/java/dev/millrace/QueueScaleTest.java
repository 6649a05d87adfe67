package dev.millrace;

import static java.util.concurrent.TimeUnit.DAYS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.policy.Growth;
import dev.millrace.policy.Prioritized;
import dev.millrace.policy.Queueing;
import dev.millrace.support.Task;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.RunnableScheduledFuture;
import java.util.concurrent.ThreadPoolExecutor;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * Edits of long queues of every kind. Each takes a moment if its cost is in step with the length.
 * With the square of the length it would take many minutes, and so meet the suite's time limit.
 */
@ParameterizedClass(name = "{0}")
@EnumSource(QueueScaleTest.Kind.class)
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
@Tag("slow")
class QueueScaleTest {
  private static final int LENGTH = 300_000;

  enum Kind {
    FIFO,
    TIMED,
    THREADS_FIRST,
    PRIORITY,
    MANY_PRIORITIES,
    WORK_STEALING,
    TIMERS,
    DECORATED_PERIODIC_TIMERS
  }

  @AutoClose final PoolFixture fixture = new PoolFixture();
  @Parameter Kind kind;
  private final List<Runnable> tasks = new ArrayList<>();
  private ThreadPoolExecutor pool;

  @BeforeEach
  void fillAPool() {
    pool = fixture.own(newPool());
    fixture.occupy(pool, 1);
    for (int i = 0; i < LENGTH; i++) {
      tasks.add(enqueue(i));
    }
  }

  @Test
  void anIteratorRemovesEverySecondTask() {
    Iterator<Runnable> iterator = pool.getQueue().iterator();
    List<Runnable> kept = new ArrayList<>();
    while (iterator.hasNext()) {
      kept.add(iterator.next());
      iterator.next();
      iterator.remove();
    }

    assertThat(pool.getQueue().size()).isEqualTo(LENGTH / 2);
    assertThat(new HashSet<>(pool.shutdownNow()).equals(new HashSet<>(kept))).isTrue();
  }

  @Test
  void theTaskBehindTheHeadIsFoundAndRemovedUntilNoneIsLeft() {
    // A search for a user's own timer object looks at each in turn, as in the JDK.
    boolean searched = kind == Kind.DECORATED_PERIODIC_TIMERS;
    for (Runnable task : tasks.subList(searched ? 0 : 1, LENGTH)) {
      assertThat(pool.getQueue().contains(task) && pool.remove(task)).isTrue();
    }

    assertThat(pool.shutdownNow()).isEqualTo(tasks.subList(0, searched ? 0 : 1));
  }

  private Runnable enqueue(int number) {
    if (pool instanceof MillraceScheduler scheduler) {
      return (Runnable)
          (kind == Kind.TIMERS
              ? scheduler.schedule(() -> {}, 1, DAYS)
              : scheduler.scheduleAtFixedRate(() -> {}, 1, 1, DAYS));
    }
    Runnable task =
        kind == Kind.MANY_PRIORITIES ? Prioritized.runnable(-number, () -> {}) : Task.empty();
    pool.execute(task);
    return task;
  }

  private ThreadPoolExecutor newPool() {
    PoolBuilder builder = fixture.builder(1, 1, LENGTH);
    return switch (kind) {
      case FIFO -> builder.build();
      case TIMED -> builder.timing().build();
      case THREADS_FIRST -> builder.growth(Growth.THREADS_FIRST).build();
      case PRIORITY, MANY_PRIORITIES -> builder.queueing(Queueing.PRIORITY).build();
      case WORK_STEALING -> builder.queueing(Queueing.WORK_STEALING).build();
      case TIMERS -> new MillraceScheduler(1, fixture::newThread);
      case DECORATED_PERIODIC_TIMERS ->
          new MillraceScheduler(1, fixture::newThread) {
            @Override
            protected <V> RunnableScheduledFuture<V> decorateTask(
                Runnable body, RunnableScheduledFuture<V> task) {
              return task.isPeriodic() ? new ReorderedTimer<>(task, 0, 0) : task;
            }
          };
    };
  }
}
