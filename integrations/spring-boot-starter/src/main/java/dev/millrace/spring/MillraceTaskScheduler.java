package dev.millrace.spring;

import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ThreadFactory;
import org.jspecify.annotations.Nullable;
import org.springframework.context.event.ContextClosedEvent;
import org.springframework.core.task.TaskDecorator;
import org.springframework.core.task.TaskRejectedException;
import org.springframework.scheduling.concurrent.ThreadPoolTaskScheduler;

/**
 * Boot's scheduler, on Millrace. It is still a {@link ThreadPoolTaskScheduler}, since applications
 * inject it as one.
 */
@SuppressWarnings("serial") // Never serialized.
final class MillraceTaskScheduler extends ThreadPoolTaskScheduler {
  private final PoolFactory factory;
  private final SchedulerProperties properties;
  private @Nullable TaskDecorator decorator;

  MillraceTaskScheduler(PoolFactory factory, SchedulerProperties properties) {
    this.factory = factory;
    this.properties = properties;
  }

  @Override
  protected ScheduledExecutorService createExecutor(
      int size, ThreadFactory threads, RejectedExecutionHandler rejection) {
    return MillraceProperties.naming(
        "spring.task.scheduling and millrace.task-scheduler",
        () ->
            factory.scheduler(
                PoolFactory.TASK_SCHEDULER,
                properties,
                Limits.ofTaskScheduler(properties, size),
                builder -> {
                  builder.threadFactory(threads).rejection(rejection);
                  Optional.ofNullable(decorator).ifPresent(own -> builder.decorator(own::decorate));
                }));
  }

  @Override
  public void setTaskDecorator(TaskDecorator taskDecorator) {
    decorator = taskDecorator;
  }

  /** Spring's own would leave the future incomplete if the task were dropped. */
  @Override
  public <T> CompletableFuture<T> submitCompletable(Callable<T> task) {
    CompletingTask<T> completing = new CompletingTask<>(task);
    ScheduledExecutorService scheduler = getScheduledExecutor();
    try {
      scheduler.execute(completing); // Spring's execute would hide the future in a wrapper.
    } catch (RejectedExecutionException rejected) {
      throw new TaskRejectedException(scheduler, task, rejected);
    }
    return completing.result;
  }

  @Override
  public CompletableFuture<Void> submitCompletable(Runnable task) {
    return submitCompletable(Executors.<Void>callable(task, null));
  }

  /** Spring would wait again, for Boot's await-termination-period. */
  @Override
  public void destroy() {
    PoolStopper.stopIfOpen(PoolFactory.TASK_SCHEDULER, getScheduledThreadPoolExecutor());
  }

  /** {@link PoolShutdown} drains it, so it neither stops early nor pauses by itself. */
  @Override
  public void onApplicationEvent(ContextClosedEvent event) {}

  @Override
  public boolean isRunning() {
    return false;
  }

  @Override
  public void start() {}
}
