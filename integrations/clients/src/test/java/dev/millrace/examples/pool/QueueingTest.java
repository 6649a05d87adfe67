package dev.millrace.examples.pool;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.MillraceExecutor;
import dev.millrace.Rejections;
import dev.millrace.clients.Eventually;
import dev.millrace.policy.Prioritized;
import dev.millrace.policy.Queueing;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The guide's examples of what may wait, and in which order it starts. */
class QueueingTest {
  @RegisterExtension final Pools pools = new Pools();

  @Test
  void theTasksOfAKeyRunInOrderAndHoldUpNoOtherKey() throws Exception {
    Queue<Integer> posted = new ConcurrentLinkedQueue<>();
    String accountId = "alice";
    Runnable post = pools::awaitRelease;
    MillraceExecutor pool =
        MillraceExecutor.builder("accounts")
            .threads(16)
            .queueCapacity(10_000)
            .perKey(1, 100)
            .build();
    pool.forKey(accountId).execute(post);
    pools.add(pool);
    Eventually.until("the first task runs", () -> pool.getActiveCount() == 1);

    IntStream.range(0, 100).forEach(i -> pool.forKey(accountId).execute(() -> posted.add(i)));

    assertThatThrownBy(() -> pool.forKey(accountId).execute(post))
        .isInstanceOf(RejectedExecutionException.class);
    assertThat(Pools.resultOf(pool.forKey("bob").submit(() -> "ran"))).isEqualTo("ran");
    assertThat(posted).isEmpty();
    pools.drain(pool);
    assertThat(posted).containsExactlyElementsOf(IntStream.range(0, 100).boxed().toList());
  }

  @Test
  void urgentTasksStartFirstAndPushOutTheLeastUrgent() throws Exception {
    Queue<String> started = new ConcurrentLinkedQueue<>();
    Runnable urgent = () -> started.add("urgent");
    MillraceExecutor pool =
        MillraceExecutor.builder("jobs")
            .threads(1)
            .queueCapacity(100)
            .queueing(Queueing.PRIORITY)
            .rejection(Rejections.discardLeastUrgent())
            .build();
    pools.occupy(pools.add(pool), 1);
    IntStream.range(0, 100).forEach(i -> pool.execute(() -> started.add("task " + i)));

    pool.execute(Prioritized.runnable(5, urgent));
    pools.drain(pool);

    assertThat(started).hasSize(100).startsWith("urgent", "task 0").endsWith("task 98");
  }

  @Test
  void onlyTheWeightOfWaitingTasksIsBounded() throws Exception {
    MillraceExecutor pool =
        MillraceExecutor.builder("uploads")
            .threads(4)
            .queueCapacity(1_000)
            .queueWeight(64 << 20, task -> task instanceof Upload upload ? upload.bytes() : 0)
            .build();
    pools.occupy(pools.add(pool), 3);
    pool.execute(new Upload(100 << 20, pools::awaitRelease)); // A worker is free for it.

    pool.execute(new Upload(40 << 20, () -> {}));

    assertThatThrownBy(() -> pool.execute(new Upload(40 << 20, () -> {})))
        .isInstanceOf(RejectedExecutionException.class);
    assertThat(pool.stats().queuedWeight()).hasValue(40 << 20);
  }

  private record Upload(long bytes, Runnable send) implements Runnable {
    @Override
    public void run() {
      send.run();
    }
  }
}
