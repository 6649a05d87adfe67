package dev.millrace.examples.pool;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.MillraceExecutor;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledForJreRange;
import org.junit.jupiter.api.condition.JRE;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The guide's examples of how many threads a pool has, and how they wait. */
class ThreadsTest {
  @RegisterExtension final Pools pools = new Pools();

  @Test
  void aPoolThatSizesItselfGrowsWhileTasksBlock() throws Exception {
    MillraceExecutor pool =
        MillraceExecutor.builder("fetch").threads(2, 200).queueCapacity(1_000).autoSize().build();

    pools.occupy(pools.add(pool), 8);

    assertThat(pool.stats().targetThreads().orElseThrow()).isBetween(8, 200);
    assertThat(pool.stats().sizingReason()).isPresent();
  }

  @Test
  @EnabledForJreRange(min = JRE.JAVA_21)
  void eachTaskGetsANewVirtualThread() throws Exception {
    MillraceExecutor pool = pools.add(onVirtualThreads());
    Set<Thread> threads = ConcurrentHashMap.newKeySet();

    for (int i = 0; i < 100; i++) {
      pool.execute(() -> threads.add(Thread.currentThread()));
    }
    pools.drain(pool);

    assertThat(threads).hasSize(100);
    for (Thread thread : threads) {
      assertThat(Thread.class.getMethod("isVirtual").invoke(thread)).isEqualTo(true);
    }
  }

  @Test
  @EnabledForJreRange(max = JRE.JAVA_20)
  void virtualThreadsNeedJava21() {
    assertThatThrownBy(ThreadsTest::onVirtualThreads).hasMessageContaining("needs Java 21");
  }

  @Test
  void aPoolThatDoesNotSpinRunsEveryTask() throws Exception {
    MillraceExecutor pool =
        MillraceExecutor.builder("quota").threads(2).queueCapacity(1_000).spinning(false).build();

    assertRunsEveryTask(pools.add(pool));
  }

  @Test
  void aPoolWithASlackRunsEveryTask() throws Exception {
    MillraceExecutor events =
        MillraceExecutor.builder("events")
            .threads(2)
            .queueCapacity(10_000)
            .slack(Duration.ofMillis(1))
            .build();

    assertRunsEveryTask(pools.add(events));
  }

  private static void assertRunsEveryTask(MillraceExecutor pool) throws InterruptedException {
    CountDownLatch ran = new CountDownLatch(1_000);
    for (int i = 0; i < 1_000; i++) {
      pool.execute(ran::countDown);
    }
    Pools.await(ran);
  }

  private static MillraceExecutor onVirtualThreads() {
    MillraceExecutor pool =
        MillraceExecutor.builder("calls")
            .threads(10_000)
            .queueCapacity(100_000)
            .virtualThreads()
            .build();
    return pool;
  }
}
