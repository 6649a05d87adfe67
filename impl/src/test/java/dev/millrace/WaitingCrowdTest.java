package dev.millrace;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.concurrent.Parking;
import dev.millrace.policy.Growth;
import dev.millrace.support.Await;
import dev.millrace.support.Gate;
import dev.millrace.support.Planted;
import dev.millrace.support.Task;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * Many threads wait at once. The work of waking them must not grow with the square of their number.
 */
class WaitingCrowdTest {
  private static final int WAITERS = 100;

  @AutoClose final PoolFixture fixture = new PoolFixture();

  @ParameterizedTest
  @EnumSource(Growth.class)
  void aTaskThatThrowsDoesNotWakeEveryWaitingSubmitter(Growth growth) throws Exception {
    CountingParking parking = new CountingParking();
    PoolBuilder builder =
        fixture.builder(1, 1, 1).growth(growth).rejection(Rejections.waitUpTo(Duration.ofHours(1)));
    builder.parking = parking;
    MillraceExecutor pool = fixture.build(builder);
    Gate gate = fixture.occupy(pool, 1);
    pool.execute(Task.empty());
    for (int i = 0; i < WAITERS; i++) {
      fixture.start(() -> pool.execute(new Planted.Fault()::raise)).blocked();
    }

    gate.open();

    Await.until("all have run", () -> pool.getCompletedTaskCount() == WAITERS + 2);
    assertThat(parking.unparks).hasValueLessThan(10 * WAITERS);
  }

  private static final class CountingParking implements Parking {
    final AtomicInteger unparks = new AtomicInteger();

    @Override
    public void unpark(Thread thread) {
      unparks.incrementAndGet();
      SYSTEM.unpark(thread);
    }

    @Override
    public void park(Object blocker) {
      SYSTEM.park(blocker);
    }

    @Override
    public void parkNanos(Object blocker, long nanos) {
      SYSTEM.parkNanos(blocker, nanos);
    }

    @Override
    public long nanoTime() {
      return SYSTEM.nanoTime();
    }

    @Override
    public boolean maySpin() {
      return false;
    }

    @Override
    public boolean mayNap() {
      return false;
    }

    @Override
    public void spinFor(long nanos) {}
  }
}
