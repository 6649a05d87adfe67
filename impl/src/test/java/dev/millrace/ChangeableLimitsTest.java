package dev.millrace;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.policy.Growth;
import dev.millrace.policy.Limit;
import dev.millrace.policy.PoolLimits;
import java.time.Duration;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.SynchronousQueue;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ChangeableLimitsTest {
  private static final Duration HOUR = Duration.ofHours(1);

  @AutoClose final PoolFixture fixture = new PoolFixture();

  @ParameterizedTest
  @EnumSource
  void aPoolStatesExactlyTheLimitsThatItLetsChange(Limit limit) {
    List<ManagedPool> pools =
        List.of(
            fixture.build(fixture.builder(2, 8, 10)),
            fixture.build(fixture.builder(2, 8, 10).growth(Growth.THREADS_FIRST)),
            fixture.build(fixture.builder(2, 8, 10).expireAfter(HOUR)),
            fixture.build(fixture.builder(2, 8, 10).autoSize()),
            fixture.build(fixture.builder(2, 8, 10).timing()),
            fixture.build(fixture.builder(2, 8, 10).queueWeight(9, task -> 1)),
            fixture.build(fixture.builder(2, 8, 10).perKey(1, 1)),
            fixture.build(fixture.builder(2, 8, 0)),
            fixture.build(fixture.builder(2, 8, 0).interruptAfter(HOUR)),
            fixture.own(new MillraceExecutor(2, 8, 1, SECONDS, new MillraceQueue<>(10))),
            fixture.own(new MillraceExecutor(2, 8, 1, SECONDS, new ArrayBlockingQueue<>(10))),
            fixture.own(new MillraceExecutor(2, 8, 1, SECONDS, new SynchronousQueue<>())),
            fixture.own(new MillraceScheduler(2)),
            fixture.own(MillraceExecutors.scheduled("test", 2, 10)));

    assertThat(pools)
        .allSatisfy(
            pool ->
                assertThat(pool.changeableLimits().contains(limit))
                    .isEqualTo(changes(pool, limit)));
  }

  private static boolean changes(ManagedPool pool, Limit limit) {
    PoolLimits present = pool.limits();
    Properties change = new Properties();
    change.put(
        limit.key(),
        present.toMap().get(limit.key()).matches("\\d+") || limit == Limit.QUEUE_WEIGHT
            ? "7"
            : "7h");
    int fewer = present.coreThreads() - 1;
    PoolLimits wanted =
        switch (limit) {
          case CORE_THREADS -> present.withThreads(fewer, 1);
          case MAX_THREADS -> present.withThreads(7, 7);
          default -> present.with(change);
        };
    try {
      pool.resize(wanted);
      return pool.limits().equals(wanted);
    } catch (IllegalArgumentException refused) {
      return false;
    }
  }
}
