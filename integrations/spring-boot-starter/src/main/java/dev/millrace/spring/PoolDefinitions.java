package dev.millrace.spring;

import dev.millrace.MillraceExecutor;
import dev.millrace.MillraceScheduler;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.beans.factory.annotation.AnnotatedBeanDefinition;
import org.springframework.beans.factory.config.AutowireCapableBeanFactory;
import org.springframework.beans.factory.config.NamedBeanHolder;
import org.springframework.beans.factory.support.BeanDefinitionRegistry;
import org.springframework.beans.factory.support.BeanDefinitionRegistryPostProcessor;
import org.springframework.beans.factory.support.RootBeanDefinition;
import org.springframework.boot.task.ThreadPoolTaskExecutorBuilder;
import org.springframework.boot.task.ThreadPoolTaskSchedulerBuilder;
import org.springframework.core.type.MethodMetadata;
import org.springframework.scheduling.concurrent.ThreadPoolTaskExecutor;
import org.springframework.scheduling.concurrent.ThreadPoolTaskScheduler;

/**
 * Defines the beans of the pools. It runs after Boot's conditions. So Boot alone decides whether
 * the application needs an executor and a scheduler, and a named pool does not make it stand back.
 */
final class PoolDefinitions implements BeanDefinitionRegistryPostProcessor {
  private final MillraceProperties properties;

  PoolDefinitions(MillraceProperties properties) {
    this.properties = properties;
  }

  @Override
  public void postProcessBeanDefinitionRegistry(BeanDefinitionRegistry definitions) {
    BeanFactory beans = (BeanFactory) definitions;
    PoolFactory factory = new PoolFactory(beans);
    replace(
        definitions,
        PoolFactory.TASK_EXECUTOR,
        ThreadPoolTaskExecutor.class,
        () ->
            builder(
                    definitions,
                    ThreadPoolTaskExecutorBuilder.class,
                    boots -> boots.taskDecorator(null))
                .configure(new MillraceTaskExecutor(factory, properties.taskExecutor())));
    replace(
        definitions,
        PoolFactory.TASK_SCHEDULER,
        ThreadPoolTaskScheduler.class,
        () ->
            builder(
                    definitions,
                    ThreadPoolTaskSchedulerBuilder.class,
                    boots -> boots.taskDecorator(null))
                .configure(new MillraceTaskScheduler(factory, properties.taskScheduler())));
    properties
        .pools()
        .forEach(
            (name, pool) ->
                define(
                    definitions,
                    "millrace.pools.",
                    name,
                    MillraceExecutor.class,
                    () -> factory.pool(name, pool, Limits.of(pool), builder -> {})));
    properties
        .schedulers()
        .forEach(
            (name, scheduler) ->
                define(
                    definitions,
                    "millrace.schedulers.",
                    name,
                    MillraceScheduler.class,
                    () -> factory.scheduler(name, scheduler, Limits.of(scheduler), builder -> {})));
  }

  /**
   * The factory applies the TaskDecorator beans, so Boot's builder must not. The application's own
   * builder keeps its decorator.
   */
  private static <B> B builder(
      BeanDefinitionRegistry definitions, Class<B> type, UnaryOperator<B> withoutDecorator) {
    NamedBeanHolder<B> bean = ((AutowireCapableBeanFactory) definitions).resolveNamedBean(type);
    return isBoots(definitions, bean.getBeanName(), type)
        ? withoutDecorator.apply(bean.getBeanInstance())
        : bean.getBeanInstance();
  }

  /** Leaves a bean alone if it is the application's, or Boot's for virtual threads. */
  private static <T> void replace(
      BeanDefinitionRegistry definitions, String name, Class<T> type, Supplier<T> bean) {
    if (isBoots(definitions, name, type)) {
      definitions.removeBeanDefinition(name);
      definitions.registerBeanDefinition(name, new RootBeanDefinition(type, bean));
    }
  }

  private static boolean isBoots(BeanDefinitionRegistry definitions, String name, Class<?> type) {
    MethodMetadata method =
        definitions.containsBeanDefinition(name)
                && definitions.getBeanDefinition(name) instanceof AnnotatedBeanDefinition annotated
            ? annotated.getFactoryMethodMetadata()
            : null;
    return method != null
        && method.getDeclaringClassName().startsWith("org.springframework.boot.")
        && method.getReturnTypeName().equals(type.getName());
  }

  private static <T> void define(
      BeanDefinitionRegistry definitions,
      String prefix,
      String name,
      Class<T> type,
      Supplier<T> bean) {
    if (definitions.isBeanNameInUse(name)) {
      throw new IllegalArgumentException(prefix + name + ": there already is a bean of that name");
    }
    RootBeanDefinition definition =
        new RootBeanDefinition(type, () -> MillraceProperties.naming(prefix + name, bean));
    // PoolStopper stops it. Spring would call close(), which may wait for ever.
    definition.setDestroyMethodName("");
    definitions.registerBeanDefinition(name, definition);
  }
}
