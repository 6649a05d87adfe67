package dev.millrace.spring;

import dev.millrace.ManagedPool;
import dev.millrace.MillraceExecutor;
import dev.millrace.MillraceScheduler;
import java.lang.reflect.Method;
import java.util.function.Supplier;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.beans.factory.annotation.AnnotatedBeanDefinition;
import org.springframework.beans.factory.config.BeanDefinition;
import org.springframework.beans.factory.support.AbstractBeanDefinition;
import org.springframework.beans.factory.support.BeanDefinitionRegistry;
import org.springframework.beans.factory.support.BeanDefinitionRegistryPostProcessor;
import org.springframework.beans.factory.support.RootBeanDefinition;
import org.springframework.boot.task.ThreadPoolTaskExecutorBuilder;
import org.springframework.boot.task.ThreadPoolTaskSchedulerBuilder;
import org.springframework.context.aot.AbstractAotProcessor;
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
    if (Boolean.getBoolean(AbstractAotProcessor.AOT_PROCESSING)) {
      return; // No code can be generated for a supplier. This runs again at the real start.
    }
    BeanFactory beans = (BeanFactory) definitions;
    PoolFactory factory = new PoolFactory(beans, properties);
    supplyIfBoots(
        definitions,
        PoolFactory.TASK_EXECUTOR,
        ThreadPoolTaskExecutor.class,
        () ->
            beans
                .getBean(ThreadPoolTaskExecutorBuilder.class)
                .configure(new MillraceTaskExecutor(factory)));
    supplyIfBoots(
        definitions,
        PoolFactory.TASK_SCHEDULER,
        ThreadPoolTaskScheduler.class,
        () ->
            beans
                .getBean(ThreadPoolTaskSchedulerBuilder.class)
                .configure(new MillraceTaskScheduler(factory)));
    properties
        .pools()
        .forEach(
            (name, pool) ->
                define(
                    definitions,
                    "millrace.pools.",
                    name,
                    MillraceExecutor.class,
                    () -> factory.namedPool(name, pool)));
    properties
        .schedulers()
        .forEach(
            (name, scheduler) ->
                define(
                    definitions,
                    "millrace.schedulers.",
                    name,
                    MillraceScheduler.class,
                    () -> factory.namedScheduler(name, scheduler)));
  }

  /**
   * Keeps Boot's definition, so that the bean is made and destroyed when Boot's would be. Leaves it
   * alone if it is the application's, or Boot's for virtual threads.
   */
  private static <T> void supplyIfBoots(
      BeanDefinitionRegistry definitions, String name, Class<T> type, Supplier<T> bean) {
    if (definitions.containsBeanDefinition(name)
        && definitions.getBeanDefinition(name) instanceof AbstractBeanDefinition definition
        && isBoots(definition, type)) {
      definition.setInstanceSupplier(bean);
    }
  }

  private static boolean isBoots(BeanDefinition definition, Class<?> type) {
    if (definition instanceof AnnotatedBeanDefinition annotated) {
      MethodMetadata method = annotated.getFactoryMethodMetadata();
      return method != null
          && isBoots(method.getDeclaringClassName(), method.getReturnTypeName(), type);
    }
    // One that was generated ahead of time has no metadata.
    Method method =
        definition instanceof RootBeanDefinition root ? root.getResolvedFactoryMethod() : null;
    return method != null
        && isBoots(method.getDeclaringClass().getName(), method.getReturnType().getName(), type);
  }

  private static boolean isBoots(String declaringClass, String returnType, Class<?> type) {
    return declaringClass.startsWith("org.springframework.boot.")
        && returnType.equals(type.getName());
  }

  private static <T extends ManagedPool> void define(
      BeanDefinitionRegistry definitions,
      String prefix,
      String name,
      Class<T> type,
      Supplier<T> bean) {
    if (definitions.isBeanNameInUse(name)) {
      throw new IllegalArgumentException(prefix + name + ": there already is a bean of that name");
    }
    RootBeanDefinition definition =
        new RootBeanDefinition(
            type,
            () ->
                ((BeanFactory) definitions)
                    .getBean(PoolShutdown.class)
                    .adopt(name, MillraceProperties.naming(prefix + name, bean)));
    definition.setLazyInit(false); // A bad value stops the start.
    // PoolShutdown stops it. Spring would call close(), which may wait for ever.
    definition.setDestroyMethodName("");
    definitions.registerBeanDefinition(name, definition);
  }
}
