package dev.millrace;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadFactory;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledForJreRange;
import org.junit.jupiter.api.condition.JRE;

/** A user's own factory of virtual threads may count them, or take a lock. */
@EnabledForJreRange(min = JRE.JAVA_21)
class VirtualThreadFactoryTest {
  @AutoClose final PoolFixture fixture = new PoolFixture();

  @Test
  void aFactoryWithABudgetOfOneThreadServesAPoolOfOne() throws Exception {
    ThreadFactory virtual = InheritedValuesTest.virtualThreads();
    Semaphore budget = new Semaphore(1);
    ThreadFactory limited =
        body ->
            budget.tryAcquire()
                ? virtual.newThread(
                    () -> {
                      try {
                        body.run();
                      } finally {
                        budget.release();
                      }
                    })
                : null;
    MillraceExecutor pool = fixture.build(fixture.builder(1, 1, 1).threadFactory(limited));

    assertThat(PoolFixture.get(pool.submit(() -> "ran"))).isEqualTo("ran");
  }

  @Test
  void aSubmitterThatHoldsTheFactorysLockEachTimeWaitsInVainOnlyTwice() throws Exception {
    ThreadFactory virtual = InheritedValuesTest.virtualThreads();
    Object lock = new Object();
    ThreadFactory locking =
        body -> {
          synchronized (lock) {
            return virtual.newThread(body);
          }
        };
    MillraceExecutor pool = fixture.build(fixture.builder(3, 3, 1).threadFactory(locking));

    try (LogCapture log = new LogCapture()) {
      for (int worker = 0; worker < 3; worker++) {
        synchronized (lock) {
          assertThat(pool.prestartCoreThread()).isTrue();
        }
        for (Thread thread : Thread.getAllStackTraces().keySet()) {
          if (thread.getName().equals("millrace-thread-factory")) {
            thread.join(30_000);
          }
        }
      }
      assertThat(log.records).hasSize(2);
    }
  }
}
