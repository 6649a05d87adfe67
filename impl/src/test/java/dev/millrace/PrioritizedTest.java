package dev.millrace;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.policy.DropReason;
import dev.millrace.policy.Droppable;
import dev.millrace.policy.Prioritized;
import dev.millrace.policy.Queueing;
import dev.millrace.support.Letter;
import dev.millrace.support.Task;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What a task keeps when {@link Prioritized} wraps it. */
@SuppressWarnings("FutureReturnValueIgnored")
class PrioritizedTest {
  @AutoClose final PoolFixture fixture = new PoolFixture();
  private MillraceExecutor pool;

  @BeforeEach
  void occupyAPool() {
    pool =
        fixture.build(
            fixture
                .builder(1, 1, 2)
                .queueing(Queueing.PRIORITY)
                .rejection(Rejections.discardLeastUrgent()));
    fixture.occupy(pool, 1);
  }

  @Test
  void itHearsOfItsDrop() {
    Letter run = new Letter();
    Letter called = new Letter();
    pool.execute(Prioritized.runnable(-1, run));
    pool.submit(Prioritized.callable(-1, called.asCallable()));

    Task.empty(2).forEach(pool::execute);

    assertThat(run.awaitFate()).containsExactly(DropReason.DISCARDED);
    assertThat(called.awaitFate()).containsExactly(DropReason.DISCARDED);
  }

  @Test
  void butNotOnceItIsCancelled() {
    Letter letter = new Letter();
    class Told extends FutureTask<Void> implements Droppable {
      Told() {
        super(letter, null);
      }

      @Override
      public void dropped(DropReason reason) {
        letter.dropped(reason);
      }
    }
    Told future = new Told();
    pool.execute(Prioritized.runnable(1, future));
    future.cancel(false);

    assertThat(pool.shutdownNow()).hasSize(1);

    assertThat(letter.fates).isEmpty();
  }

  @Test
  void anEqualWrapperRemovesIt() {
    Task task = Task.empty();
    pool.execute(Prioritized.runnable(5, task));

    assertThat(pool.remove(Prioritized.runnable(4, task))).isFalse();
    assertThat(pool.remove(Prioritized.runnable(5, task))).isTrue();
  }
}
