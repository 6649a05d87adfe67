package dev.millrace.spring;

import static java.util.Objects.requireNonNullElse;

import dev.millrace.BaseBuilder;
import dev.millrace.MillraceExecutor;
import dev.millrace.MillraceScheduler;
import dev.millrace.PoolBuilder;
import dev.millrace.SchedulerBuilder;
import dev.millrace.policy.PoolLimits;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.core.task.TaskDecorator;
import org.springframework.core.task.VirtualThreadTaskExecutor;

/**
 * Builds pools and schedulers from their properties, the application's decorators and its
 * customizers.
 */
final class PoolFactory {
  static final String TASK_EXECUTOR = "applicationTaskExecutor";
  static final String TASK_SCHEDULER = "taskScheduler";

  private final BeanFactory beans;

  PoolFactory(BeanFactory beans) {
    this.beans = beans;
  }

  /**
   * Builds a pool.
   *
   * @param defaults sets what Boot's own properties say, which ours then override
   */
  MillraceExecutor pool(
      String name, PoolProperties properties, PoolLimits limits, Consumer<PoolBuilder> defaults) {
    PoolBuilder builder =
        MillraceExecutor.builder(name)
            .threads(limits.coreThreads(), limits.maxThreads())
            .queueCapacity(limits.queueCapacity());
    carryContext(builder);
    defaults.accept(builder);
    configure(name, builder.keepAlive(limits.keepAlive()), properties, /* logsByDefault= */ true);
    limits.rejectIfWaitExceeds().ifPresent(builder::rejectIfWaitExceeds);
    limits.expireAfter().ifPresent(builder::expireAfter);
    limits.interruptAfter().ifPresent(builder::interruptAfter);
    Optional.ofNullable(properties.growth()).ifPresent(builder::growth);
    Optional.ofNullable(properties.queueing()).ifPresent(builder::queueing);
    if (properties.autoSize()) {
      builder.autoSize();
    }
    beans
        .getBeanProvider(PoolCustomizer.class)
        .orderedStream()
        .forEach(customizer -> customizer.customize(name, builder));
    return builder.build();
  }

  /** Builds a scheduler, in the same way. */
  MillraceScheduler scheduler(
      String name,
      SchedulerProperties properties,
      PoolLimits limits,
      Consumer<SchedulerBuilder> defaults) {
    SchedulerBuilder builder =
        MillraceScheduler.builder(name)
            .threads(limits.coreThreads())
            .queueCapacity(limits.queueCapacity());
    carryContext(builder);
    defaults.accept(builder);
    // Spring's own scheduler has an error handler, which logs.
    configure(
        name,
        builder.keepAlive(limits.keepAlive()),
        properties,
        /* logsByDefault= */ !name.equals(TASK_SCHEDULER));
    if (properties.skipMissedRuns()) {
      builder.skipMissedRuns();
    }
    if (properties.keepRunningAfterFailure()) {
      builder.onPeriodicFailure((task, failure) -> true);
    }
    beans
        .getBeanProvider(SchedulerCustomizer.class)
        .orderedStream()
        .forEach(customizer -> customizer.customize(name, builder));
    MillraceScheduler scheduler = new DrainableScheduler(builder);
    if (Boolean.TRUE.equals(properties.prestart())) {
      scheduler.prestartAllCoreThreads();
    }
    return scheduler;
  }

  /**
   * As in Boot's composite, a decorator that comes later in the order runs around an earlier one.
   */
  private void carryContext(BaseBuilder<?> builder) {
    TaskContexts.all().forEach(builder::decorator);
    List<TaskDecorator> decorators =
        new ArrayList<>(beans.getBeanProvider(TaskDecorator.class).orderedStream().toList());
    Collections.reverse(decorators);
    decorators.forEach(decorator -> builder.decorator(decorator::decorate));
  }

  private static void configure(
      String name, BaseBuilder<?> builder, CommonProperties properties, boolean logsByDefault) {
    Optional.ofNullable(properties.coreTimeOut()).ifPresent(builder::coreTimeOut);
    Optional.ofNullable(properties.prestart()).ifPresent(builder::prestart);
    Optional.ofNullable(properties.daemon()).ifPresent(builder::daemon);
    Optional.ofNullable(properties.spinning()).ifPresent(builder::spinning);
    if (properties.rejection() != null || properties.rejectionWait() != null) {
      builder.rejection(
          requireNonNullElse(properties.rejection(), Rejection.ABORT)
              .handler(properties.rejectionWait()));
    }
    if (Boolean.TRUE.equals(properties.virtualThreads())) {
      builder.threadFactory(new VirtualThreadTaskExecutor(name + "-").getVirtualThreadFactory());
    }
    if (properties.timing()) {
      builder.timing();
    }
    if (properties.jmx()) {
      builder.jmx();
    }
    if (requireNonNullElse(properties.logFailures(), logsByDefault)) {
      FailureLog log = new FailureLog(name);
      builder.onFailure(log::taskFailed).uncaughtExceptionHandler(log);
    }
  }
}
