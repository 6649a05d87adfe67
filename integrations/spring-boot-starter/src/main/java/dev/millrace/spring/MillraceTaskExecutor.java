package dev.millrace.spring;

import static java.util.concurrent.TimeUnit.SECONDS;

import dev.millrace.MillraceExecutor;
import dev.millrace.policy.PoolLimits;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import org.jspecify.annotations.Nullable;
import org.springframework.context.event.ContextClosedEvent;
import org.springframework.core.task.TaskDecorator;
import org.springframework.scheduling.concurrent.ThreadPoolTaskExecutor;

/**
 * Boot's executor, on Millrace. It is still a {@link ThreadPoolTaskExecutor}, since applications
 * inject it as one. That class keeps its pool in a private field, so each method that uses the
 * field is overridden.
 */
@SuppressWarnings("serial") // Never serialized.
final class MillraceTaskExecutor extends ThreadPoolTaskExecutor {
  private final PoolFactory factory;
  private final PoolProperties properties;
  private @Nullable TaskDecorator decorator;
  private boolean coreTimesOut;
  private boolean prestarts;
  private volatile @Nullable MillraceExecutor pool;

  MillraceTaskExecutor(PoolFactory factory, PoolProperties properties) {
    this.factory = factory;
    this.properties = properties;
  }

  @Override
  protected ExecutorService initializeExecutor(
      ThreadFactory threads, RejectedExecutionHandler rejection) {
    MillraceExecutor built =
        MillraceProperties.naming(
            "spring.task.execution and millrace.task-executor", () -> build(threads, rejection));
    pool = built;
    return built;
  }

  private MillraceExecutor build(ThreadFactory threads, RejectedExecutionHandler rejection) {
    PoolLimits limits =
        Limits.ofTaskExecutor(
            properties,
            getCorePoolSize(),
            getMaxPoolSize(),
            getQueueCapacity(),
            Duration.ofSeconds(getKeepAliveSeconds()));
    return factory.pool(
        PoolFactory.TASK_EXECUTOR,
        properties,
        limits,
        builder -> {
          builder
              .threadFactory(threads)
              .rejection(rejection)
              .coreTimeOut(coreTimesOut)
              .prestart(prestarts);
          Optional.ofNullable(decorator).ifPresent(own -> builder.decorator(own::decorate));
        });
  }

  @Override
  public ThreadPoolExecutor getThreadPoolExecutor() {
    MillraceExecutor running = pool;
    return running == null ? super.getThreadPoolExecutor() : running;
  }

  @Override
  public void setTaskDecorator(TaskDecorator taskDecorator) {
    decorator = taskDecorator;
  }

  @Override
  public void setAllowCoreThreadTimeOut(boolean value) {
    coreTimesOut = value;
  }

  @Override
  public void setPrestartAllCoreThreads(boolean value) {
    prestarts = value;
  }

  @Override
  public void setCorePoolSize(int size) {
    super.setCorePoolSize(size);
    Optional.ofNullable(pool).ifPresent(running -> running.setCorePoolSize(size));
  }

  @Override
  public void setMaxPoolSize(int size) {
    super.setMaxPoolSize(size);
    Optional.ofNullable(pool).ifPresent(running -> running.setMaximumPoolSize(size));
  }

  @Override
  public void setKeepAliveSeconds(int seconds) {
    super.setKeepAliveSeconds(seconds);
    Optional.ofNullable(pool).ifPresent(running -> running.setKeepAliveTime(seconds, SECONDS));
  }

  @Override
  public int getCorePoolSize() {
    MillraceExecutor running = pool;
    return running == null ? super.getCorePoolSize() : running.getCorePoolSize();
  }

  @Override
  public int getMaxPoolSize() {
    MillraceExecutor running = pool;
    return running == null ? super.getMaxPoolSize() : running.getMaximumPoolSize();
  }

  @Override
  public int getKeepAliveSeconds() {
    MillraceExecutor running = pool;
    return running == null ? super.getKeepAliveSeconds() : (int) running.getKeepAliveTime(SECONDS);
  }

  @Override
  public int getQueueCapacity() {
    MillraceExecutor running = pool;
    return running == null ? super.getQueueCapacity() : running.limits().queueCapacity();
  }

  @Override
  public int getPoolSize() {
    MillraceExecutor running = pool;
    return running == null ? super.getPoolSize() : running.getPoolSize();
  }

  @Override
  public int getQueueSize() {
    MillraceExecutor running = pool;
    return running == null ? super.getQueueSize() : running.getQueue().size();
  }

  @Override
  public int getActiveCount() {
    MillraceExecutor running = pool;
    return running == null ? super.getActiveCount() : running.getActiveCount();
  }

  /** Spring's own would leave the future incomplete if the task were dropped. */
  @Override
  public <T> CompletableFuture<T> submitCompletable(Callable<T> task) {
    CompletingTask<T> completing = new CompletingTask<>(task);
    execute(completing);
    return completing.result;
  }

  @Override
  public CompletableFuture<Void> submitCompletable(Runnable task) {
    return submitCompletable(Executors.<Void>callable(task, null));
  }

  /** Spring would wait again, for Boot's await-termination-period. */
  @Override
  public void destroy() {
    PoolStopper.stopIfOpen(PoolFactory.TASK_EXECUTOR, getThreadPoolExecutor());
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
