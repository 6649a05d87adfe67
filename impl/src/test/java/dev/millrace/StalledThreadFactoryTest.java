package dev.millrace;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** One slow call of a factory must not make later virtual threads inherit a submitter's values. */
@Timeout(120)
class StalledThreadFactoryTest {
  private static final InheritableThreadLocal<String> USER = new InheritableThreadLocal<>();

  @Test
  void laterThreadsInheritNothing() throws Exception {
    assumeTrue(Runtime.version().feature() >= 21);
    ThreadFactory virtual = InheritedValuesTest.virtualThreads();
    AtomicInteger calls = new AtomicInteger();
    Semaphore stall = new Semaphore(0);
    ThreadFactory stallsOnce =
        body -> {
          if (calls.incrementAndGet() == 2) {
            stall.acquireUninterruptibly();
          }
          return virtual.newThread(body);
        };
    MillraceExecutor pool =
        MillraceExecutor.builder("stalled")
            .threads(2, 2)
            .queueCapacity(1)
            .threadFactory(stallsOnce)
            .build();
    try {
      pool.submit(() -> {}).get(30, SECONDS);
      stall.release();

      USER.set("alice");
      assertNull(pool.submit(USER::get).get(30, SECONDS));
    } finally {
      USER.remove();
      stall.release();
      pool.shutdownNow();
    }
  }
}
