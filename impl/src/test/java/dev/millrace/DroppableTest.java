package dev.millrace;

import static java.util.concurrent.TimeUnit.HOURS;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.reflect.Reflection;
import dev.millrace.policy.DropReason;
import dev.millrace.policy.Droppable;
import dev.millrace.policy.Growth;
import dev.millrace.support.Gate;
import dev.millrace.support.Letter;
import dev.millrace.support.Task;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.RunnableScheduledFuture;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** A {@link Droppable} is run or told, once, however it came and however it goes. */
@SuppressWarnings("FutureReturnValueIgnored")
@ParameterizedClass(name = "{0}, {1}")
@MethodSource("cases")
class DroppableTest {
  @AutoClose final PoolFixture fixture = new PoolFixture();

  @Parameter(0)
  Kind kind;

  @Parameter(1)
  Way way;

  private Gate busy;

  enum Kind {
    CONSTRUCTOR,
    FOREIGN_QUEUE,
    PLAIN,
    EQUIPPED,
    SCHEDULER,
    DECORATING_SCHEDULER
  }

  enum Way {
    EXECUTE,
    SUBMIT,
    SUBMIT_WITH_RESULT,
    SUBMIT_CALLABLE,
    COMPLETION_SERVICE
  }

  static Stream<Arguments> cases() {
    return Stream.of(Kind.values())
        .flatMap(kind -> Stream.of(Way.values()).map(way -> Arguments.of(kind, way)));
  }

  @Test
  void oneThatRunsIsNotTold() throws Exception {
    ThreadPoolExecutor pool = busyPool(Rejections.discard());
    Letter letter = send(pool, new Letter());

    busy.open();
    ContractFixture.finish(pool);

    assertThat(letter.fates).containsExactly("ran");
  }

  @Test
  void theNewOneOrTheOldestIsDiscarded() {
    ThreadPoolExecutor pool = busyPool(Rejections.discard());
    Letter oldest = send(pool, new Letter());
    pool.execute(Task.empty());

    assertThat(send(pool, new Letter()).fates).containsExactly(DropReason.DISCARDED);
    assertThat(oldest.fates).isEmpty();

    pool.setRejectedExecutionHandler(Rejections.discardOldest());
    Letter newest = send(pool, new Letter());
    busy.open();
    assertThat(newest.awaitFate()).containsExactly("ran");
    assertThat(oldest.fates).containsExactly(DropReason.DISCARDED);
  }

  @Test
  void theJdksPolicyTellsItToo() {
    ThreadPoolExecutor pool = busyPool(Rejections.discard());
    pool.setRejectedExecutionHandler(new ThreadPoolExecutor.DiscardPolicy());
    pool.shutdown();

    assertThat(send(pool, new Letter()).fates).containsExactly(DropReason.SHUTDOWN);
  }

  @Test
  void aFallbackRunsItOrHasItTold() {
    ThreadPoolExecutor pool = busyPool(Rejections.fallback(Runnable::run));
    ContractFixture.executeEmpty(pool, 2);
    assertThat(send(pool, new Letter()).fates).containsExactly("ran");

    List<Runnable> kept = new ArrayList<>();
    pool.setRejectedExecutionHandler(Rejections.fallback(kept::add));
    Letter letter = send(pool, new Letter());
    kept.forEach(Runnable::run);

    assertThat(letter.fates).containsExactly(DropReason.DISCARDED);
  }

  @Test
  void aPoolThatItIsHandedOverToTellsIt() {
    MillraceExecutor spare =
        fixture.build(fixture.builder(1, 1, 0).rejection(Rejections.discard()));
    fixture.occupy(spare, 1);
    ThreadPoolExecutor pool = busyPool(Rejections.handOverTo(spare));
    ContractFixture.executeEmpty(pool, 2);

    assertThat(send(pool, new Letter()).fates).containsExactly(DropReason.DISCARDED);
  }

  @Test
  void shutdownNowTellsItOnce() {
    ThreadPoolExecutor pool = busyPool(Rejections.abort());
    Letter letter = send(pool, new Letter());

    assertThat(pool.shutdownNow()).hasSize(1);
    pool.shutdownNow();

    assertThat(letter.fates).containsExactly(DropReason.SHUTDOWN);
  }

  @Test
  void anErrorFromOneStrandsNoOtherInAGracefulShutdown() throws Exception {
    ThreadPoolExecutor pool = busyPool(Rejections.abort());
    Letter faulty =
        send(
            pool,
            new Letter(
                () -> {
                  busy.open();
                  throw new NoClassDefFoundError();
                }));
    Letter next = send(pool, new Letter());
    List<Throwable> reported = new ArrayList<>();

    ShutdownResult result =
        fixture
            .call(
                () -> {
                  Thread.currentThread()
                      .setUncaughtExceptionHandler((thread, e) -> reported.add(e));
                  return ((ManagedPool) pool).shutdownGracefully(Duration.ZERO);
                })
            .result();

    assertThat(result.unstarted()).hasSize(2);
    assertThat(faulty.fates).containsExactly(DropReason.SHUTDOWN);
    assertThat(next.fates).containsExactly(DropReason.SHUTDOWN);
    assertThat(reported).singleElement().isInstanceOf(NoClassDefFoundError.class);
  }

  private Letter send(ThreadPoolExecutor pool, Letter letter) {
    switch (way) {
      case EXECUTE -> pool.execute(letter);
      case SUBMIT -> pool.submit(letter);
      case SUBMIT_WITH_RESULT -> pool.submit(letter, 1);
      case SUBMIT_CALLABLE -> pool.submit(letter.asCallable());
      case COMPLETION_SERVICE ->
          new ExecutorCompletionService<String>(pool).submit(letter.asCallable());
    }
    return letter;
  }

  /** Returns a pool whose one worker is busy, and whose queue has two places. */
  private ThreadPoolExecutor busyPool(RejectedExecutionHandler handler) {
    SchedulerBuilder timers =
        MillraceScheduler.builder("t")
            .threads(1)
            .queueCapacity(2)
            .threadFactory(fixture::newThread);
    ThreadPoolExecutor pool =
        switch (kind) {
          case CONSTRUCTOR ->
              new MillraceExecutor(1, 1, 1, HOURS, new MillraceQueue<>(2), fixture::newThread);
          case FOREIGN_QUEUE ->
              new MillraceExecutor(
                  1, 1, 1, HOURS, new LinkedBlockingQueue<>(2), fixture::newThread);
          case PLAIN -> fixture.builder(1, 1, 2).build();
          case EQUIPPED ->
              fixture
                  .builder(1, 1, 2)
                  .growth(Growth.THREADS_FIRST)
                  .decorator(task -> () -> task.run())
                  .handOutDecorated()
                  .onFailure((label, failure) -> {})
                  .build();
          case SCHEDULER -> timers.decorator(task -> () -> task.run()).build();
          case DECORATING_SCHEDULER -> timers.build(DecoratingScheduler::new);
        };
    pool.setRejectedExecutionHandler(handler);
    busy = fixture.occupy(fixture.own(pool), 1);
    return pool;
  }

  private static final class DecoratingScheduler extends MillraceScheduler {
    DecoratingScheduler(SchedulerBuilder builder) {
      super(builder);
    }

    @Override
    protected <V> RunnableScheduledFuture<V> decorateTask(
        Runnable task, RunnableScheduledFuture<V> timer) {
      return hidden(timer);
    }

    @Override
    protected <V> RunnableScheduledFuture<V> decorateTask(
        Callable<V> task, RunnableScheduledFuture<V> timer) {
      return hidden(timer);
    }

    @SuppressWarnings("unchecked")
    private static <V> RunnableScheduledFuture<V> hidden(RunnableScheduledFuture<V> timer) {
      return Reflection.newProxy(
          RunnableScheduledFuture.class,
          (proxy, method, arguments) ->
              method.getName().equals("equals")
                  ? proxy == arguments[0]
                  : method.invoke(timer, arguments));
    }
  }
}
