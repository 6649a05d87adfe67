package dev.millrace;

import static java.util.concurrent.TimeUnit.HOURS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.policy.PoolLimits;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** The capacity that a pool reports for a queue that tells only its size and its room. */
class ForeignCapacityTest {
  @AutoClose final PoolFixture fixture = new PoolFixture();
  private final BusyQueue queue = new BusyQueue();
  private final MillraceExecutor pool =
      fixture.own(new MillraceExecutor(0, 1, 1, HOURS, queue, fixture::newThread));

  @Test
  void trafficThatRepeatsOneWrongReadingIsNotBelieved() {
    queue.racingReadings = 4;

    assertThat(pool.limits().queueCapacity()).isEqualTo(100);
  }

  @Test
  void aWrongReadingDoesNotStay() {
    queue.racingReadings = Integer.MAX_VALUE;
    assertThat(pool.stats().queueCapacity()).isEqualTo(101);

    queue.racingReadings = 0;

    assertThat(pool.stats().queueCapacity()).isEqualTo(100);
  }

  @Test
  void aQueueThatItsOwnerResizesIsFollowed() {
    PoolLimits before = pool.limits();
    queue.bound = 200;

    pool.resize(before.withThreads(2, 2));

    assertThat(pool.limits()).isEqualTo(before.withThreads(2, 2).withQueueCapacity(200));
  }

  @SuppressWarnings("serial")
  private static final class BusyQueue extends LinkedBlockingQueue<Runnable> {
    int bound = 100;

    /** For so many readings, a task leaves after the size is read, and another comes afterwards. */
    int racingReadings;

    @Override
    public int remainingCapacity() {
      return bound - size() + (racingReadings-- > 0 ? 1 : 0);
    }
  }
}
