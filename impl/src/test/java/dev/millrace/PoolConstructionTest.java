package dev.millrace;

import static dev.millrace.ContractFixture.finish;
import static dev.millrace.ContractFixture.handOver;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatNullPointerException;

import dev.millrace.support.Await;
import dev.millrace.support.Task;
import java.lang.reflect.InvocationTargetException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The four constructors, their defaults and their argument checks. */
@ParameterizedClass
@EnumSource(PoolKind.class)
class PoolConstructionTest {
  private static final List<Class<?>> REQUIRED =
      List.of(int.class, int.class, long.class, TimeUnit.class, BlockingQueue.class);

  private final BlockingQueue<Runnable> queue = new LinkedBlockingQueue<>();
  private final ThreadFactory factory = Thread::new;
  private final RejectedExecutionHandler handler = new ThreadPoolExecutor.DiscardPolicy();

  @Parameter PoolKind kind;

  /** The optional parameters of each constructor. */
  enum Signature {
    PLAIN,
    FACTORY,
    HANDLER,
    FACTORY_AND_HANDLER;

    boolean hasFactory() {
      return this == FACTORY || this == FACTORY_AND_HANDLER;
    }

    boolean hasHandler() {
      return this == HANDLER || this == FACTORY_AND_HANDLER;
    }
  }

  @ParameterizedTest
  @EnumSource
  void aNewPoolReportsItsArgumentsAndHasDoneNothing(Signature signature) throws Throwable {
    ThreadPoolExecutor pool = construct(signature, validArguments(signature));

    assertThat(pool.getCorePoolSize()).isEqualTo(2);
    assertThat(pool.getMaximumPoolSize()).isEqualTo(3);
    assertThat(pool.getKeepAliveTime(MILLISECONDS)).isEqualTo(4000);
    assertThat(pool.getQueue()).isSameAs(queue);
    assertThat(factory.equals(pool.getThreadFactory())).isEqualTo(signature.hasFactory());
    assertThat(handler.equals(pool.getRejectedExecutionHandler()))
        .isEqualTo(signature.hasHandler());
    assertThat(pool.allowsCoreThreadTimeOut()).isFalse();
    assertThat(pool.getPoolSize()).isZero();
    assertThat(pool.getLargestPoolSize()).isZero();
    assertThat(pool.getTaskCount()).isZero();
    assertThat(pool.isShutdown()).isFalse();
    finish(pool);
  }

  @Test
  void byDefaultThreadsAreOrdinaryAndRejectionAborts() throws Throwable {
    ThreadPoolExecutor pool = construct(Signature.PLAIN, validArguments(Signature.PLAIN));

    Thread worker = handOver(pool, Task.empty()).awaitRun().thread();
    finish(pool);

    assertThat(worker.isDaemon()).isFalse();
    assertThat(worker.getName()).matches("pool-\\d+-thread-1");
    assertThat(pool.getRejectedExecutionHandler())
        .isExactlyInstanceOf(ThreadPoolExecutor.AbortPolicy.class);
    Await.ended(worker);
  }

  @ParameterizedTest
  @EnumSource
  void sizesAndKeepAliveOutOfRangeAreRefused(Signature signature) {
    assertOutOfRange(signature, -1, 1, 0);
    assertOutOfRange(signature, 0, 0, 0);
    assertOutOfRange(signature, 0, -1, 0);
    assertOutOfRange(signature, 2, 1, 0);
    assertOutOfRange(signature, 1, 1, -1);
  }

  @ParameterizedTest
  @EnumSource
  void everyNullArgumentIsRefused(Signature signature) {
    for (int i = REQUIRED.indexOf(TimeUnit.class); i < validArguments(signature).size(); i++) {
      List<Object> arguments = validArguments(signature);
      arguments.set(i, null);
      assertThatNullPointerException().isThrownBy(() -> construct(signature, arguments));
    }
  }

  private void assertOutOfRange(Signature signature, int core, int max, long keepAlive) {
    List<Object> arguments = arguments(signature, core, max, keepAlive);
    assertThatIllegalArgumentException().isThrownBy(() -> construct(signature, arguments));
  }

  private List<Object> validArguments(Signature signature) {
    return arguments(signature, 2, 3, 4);
  }

  private List<Object> arguments(Signature signature, int core, int max, long keepAlive) {
    List<Object> arguments = new ArrayList<>(List.of(core, max, keepAlive, SECONDS, queue));
    if (signature.hasFactory()) {
      arguments.add(factory);
    }
    if (signature.hasHandler()) {
      arguments.add(handler);
    }
    return arguments;
  }

  private ThreadPoolExecutor construct(Signature signature, List<Object> arguments)
      throws Throwable {
    List<Class<?>> types = new ArrayList<>(REQUIRED);
    if (signature.hasFactory()) {
      types.add(ThreadFactory.class);
    }
    if (signature.hasHandler()) {
      types.add(RejectedExecutionHandler.class);
    }
    try {
      return kind.type
          .getConstructor(types.toArray(Class<?>[]::new))
          .newInstance(arguments.toArray());
    } catch (InvocationTargetException e) {
      throw e.getCause();
    }
  }
}
