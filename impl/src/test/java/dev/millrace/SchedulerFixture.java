package dev.millrace;

import static java.util.concurrent.TimeUnit.DAYS;

import java.util.concurrent.Callable;
import java.util.concurrent.RunnableScheduledFuture;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** What the scheduler's contract tests share. They run on the JDK's too, which checks the tests. */
@ParameterizedClass(name = "{0}")
@EnumSource(PoolKind.class)
@SuppressWarnings("FutureReturnValueIgnored")
abstract class SchedulerFixture {
  @AutoClose final PoolFixture fixture = new PoolFixture();
  @Parameter PoolKind kind;

  final Hooks hooks = new Hooks();

  /** What {@code decorateTask} does. */
  volatile UnaryOperator<RunnableScheduledFuture<?>> decoration = task -> task;

  final ScheduledThreadPoolExecutor scheduler(int core) {
    return fixture.own(kind == PoolKind.JDK ? jdk(core) : millrace(core));
  }

  static ScheduledFuture<?> distant(ScheduledExecutorService scheduler) {
    return scheduler.schedule(() -> {}, 1, DAYS);
  }

  @SuppressWarnings("unchecked") // A decoration keeps the task's result.
  private <V> RunnableScheduledFuture<V> decorate(RunnableScheduledFuture<V> task) {
    return (RunnableScheduledFuture<V>) decoration.apply(task);
  }

  private ScheduledThreadPoolExecutor jdk(int core) {
    return new ScheduledThreadPoolExecutor(core, fixture::newThread) {
      @Override
      protected <V> RunnableScheduledFuture<V> decorateTask(
          Runnable body, RunnableScheduledFuture<V> task) {
        return decorate(task);
      }

      @Override
      protected <V> RunnableScheduledFuture<V> decorateTask(
          Callable<V> body, RunnableScheduledFuture<V> task) {
        return decorate(task);
      }

      @Override
      protected void beforeExecute(Thread thread, Runnable task) {
        hooks.beforeExecute.accept(thread, task);
      }

      @Override
      protected void afterExecute(Runnable task, Throwable failure) {
        hooks.afterExecute.accept(task, failure);
      }

      @Override
      protected void terminated() {
        hooks.terminated.run();
      }
    };
  }

  private ScheduledThreadPoolExecutor millrace(int core) {
    return new MillraceScheduler(core, fixture::newThread) {
      @Override
      protected <V> RunnableScheduledFuture<V> decorateTask(
          Runnable body, RunnableScheduledFuture<V> task) {
        return decorate(task);
      }

      @Override
      protected <V> RunnableScheduledFuture<V> decorateTask(
          Callable<V> body, RunnableScheduledFuture<V> task) {
        return decorate(task);
      }

      @Override
      protected void beforeExecute(Thread thread, Runnable task) {
        hooks.beforeExecute.accept(thread, task);
      }

      @Override
      protected void afterExecute(Runnable task, Throwable failure) {
        hooks.afterExecute.accept(task, failure);
      }

      @Override
      protected void terminated() {
        hooks.terminated.run();
      }
    };
  }
}
