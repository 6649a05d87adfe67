package dev.millrace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.support.Planted;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledForJreRange;
import org.junit.jupiter.api.condition.JRE;

/** A builder's worker does not show the values of the request that started it to later ones. */
class InheritedValuesTest {
  private static final ThreadLocal<String> USER = new InheritableThreadLocal<>();

  @AutoClose final PoolFixture fixture = new PoolFixture();

  @AfterEach
  void signOut() {
    USER.remove();
  }

  @Test
  @EnabledForJreRange(min = JRE.JAVA_21)
  void virtualThreadsKeepWhatTheirFactoryGaveThem() throws Exception {
    Class<?> builders = Class.forName("java.lang.Thread$Builder");
    Object builder = Thread.class.getMethod("ofVirtual").invoke(null);
    Thread.UncaughtExceptionHandler handler = (thread, failure) -> {};
    builders.getMethod("name", String.class, long.class).invoke(builder, "v-", 0L);
    builders
        .getMethod("uncaughtExceptionHandler", Thread.UncaughtExceptionHandler.class)
        .invoke(builder, handler);
    ClassLoader loader = new ClassLoader(getClass().getClassLoader()) {};
    Thread.currentThread().setContextClassLoader(loader);
    ExecutorService pool = pool((ThreadFactory) builders.getMethod("factory").invoke(builder));
    Thread.currentThread().setContextClassLoader(loader.getParent());

    Thread worker = PoolFixture.get(pool.submit(Thread::currentThread));

    assertThat(worker.getName()).isEqualTo("v-0");
    assertThat(worker.getUncaughtExceptionHandler()).isSameAs(handler);
    assertThat(worker.getContextClassLoader()).isSameAs(loader);
  }

  @Test
  @EnabledForJreRange(min = JRE.JAVA_21)
  void onVirtualThreads() throws Exception {
    assertThat(seenByBob(pool(virtualThreads()))).isNull();
    assertThat(
            seenByBob(
                fixture.own(
                    MillraceScheduler.builder("timers")
                        .threads(1)
                        .queueCapacity(1)
                        .threadFactory(virtualThreads())
                        .build())))
        .isNull();
  }

  @Test
  @EnabledForJreRange(min = JRE.JAVA_21)
  void onVirtualThreadsFromTheUsersOwnFactory() throws Exception {
    ThreadFactory virtual = virtualThreads();

    assertThat(seenByBob(pool(body -> virtual.newThread(body)))).isNull();
  }

  @Test
  void aFactoryOfPlatformThreadsDecidesForItself() throws Exception {
    assertThat(seenByBob(pool(fixture::newThread))).isEqualTo("ann");
  }

  @Test
  @EnabledForJreRange(min = JRE.JAVA_21)
  void anInterruptedSubmitterStillStartsAWorker() throws Exception {
    ThreadFactory virtual = virtualThreads();
    ExecutorService pool = pool(body -> virtual.newThread(body));

    USER.set("ann");
    Thread.currentThread().interrupt();
    Future<String> user = pool.submit(USER::get);

    assertThat(Thread.interrupted()).isTrue();
    assertThat(PoolFixture.get(user)).isNull();
  }

  @Test
  @EnabledForJreRange(min = JRE.JAVA_21)
  void theSubmitterGetsTheFactorysOwnException() throws Exception {
    ThreadFactory virtual = virtualThreads();
    AtomicInteger calls = new AtomicInteger();
    ExecutorService pool =
        pool(
            body -> {
              if (calls.incrementAndGet() > 1) {
                throw new Planted.Fault();
              }
              return virtual.newThread(body);
            });

    assertThatThrownBy(() -> pool.execute(() -> {})).isInstanceOf(Planted.Fault.class);
  }

  private ExecutorService pool(ThreadFactory factory) {
    return fixture.build(fixture.builder(1, 1, 1).threadFactory(factory));
  }

  private static String seenByBob(ExecutorService pool) throws Exception {
    USER.set("ann");
    PoolFixture.get(pool.submit(() -> {}));
    USER.set("bob");
    return PoolFixture.get(pool.submit(USER::get));
  }

  static ThreadFactory virtualThreads() throws ReflectiveOperationException {
    Object builder = Thread.class.getMethod("ofVirtual").invoke(null);
    return (ThreadFactory)
        Class.forName("java.lang.Thread$Builder").getMethod("factory").invoke(builder);
  }
}
