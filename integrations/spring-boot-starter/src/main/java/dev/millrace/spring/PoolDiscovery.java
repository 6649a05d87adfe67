package dev.millrace.spring;

import dev.millrace.control.PoolRegistry;
import dev.millrace.control.RegisteredPool;
import dev.millrace.control.tomcat.TomcatPool;
import java.lang.reflect.Method;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.beans.BeanWrapperImpl;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.context.ApplicationEvent;
import org.springframework.context.ApplicationListener;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.scheduling.concurrent.ThreadPoolTaskExecutor;
import org.springframework.scheduling.concurrent.ThreadPoolTaskScheduler;
import org.springframework.util.ReflectionUtils;

/**
 * Puts every pool of the context into the registry, under the name of its bean, and Tomcat's as
 * {@code tomcat}. It creates no bean, since Spring destroys beans in the reverse order of their
 * creation. A lazy one joins when it is made.
 */
final class PoolDiscovery implements BeanPostProcessor, ApplicationListener<ApplicationEvent> {
  private static final Logger LOG = LoggerFactory.getLogger("dev.millrace.control");

  private final ConfigurableApplicationContext context;
  private final Set<ThreadPoolExecutor> seen =
      Collections.synchronizedSet(Collections.newSetFromMap(new IdentityHashMap<>()));

  /** Null until the start. */
  private volatile @Nullable PoolRegistry registry;

  /** Hears of each pool that has joined. */
  interface Listener {
    /**
     * The executor is null for Tomcat's pool. {@code wrapped} is true for one inside a bean of
     * Spring's.
     */
    void joined(RegisteredPool pool, @Nullable ThreadPoolExecutor executor, boolean wrapped);
  }

  PoolDiscovery(ConfigurableApplicationContext context) {
    this.context = context;
  }

  /** Registers the pools that exist, and from now on each new one. */
  void start(PoolRegistry pools) {
    registry = pools;
    Stream.of(ThreadPoolTaskExecutor.class, ThreadPoolTaskScheduler.class, ThreadPoolExecutor.class)
        .forEach(
            type -> Singletons.of(context, type).forEach((name, bean) -> join(pools, name, bean)));
  }

  @Override
  public Object postProcessAfterInitialization(Object bean, String name) {
    PoolRegistry pools = registry;
    if (pools != null
        && bean instanceof Executor
        && context.containsBeanDefinition(name)
        && context.isSingleton(name)) {
      join(pools, name, bean);
    }
    return bean;
  }

  /**
   * Tomcat makes its pool as its connector starts, and Boot announces that with the server as the
   * source. Boot 3 and 4 keep the event and the server in different packages, so this goes by
   * names.
   */
  @Override
  public void onApplicationEvent(ApplicationEvent event) {
    PoolRegistry pools = registry;
    if (pools != null
        && event.getSource() != null // It is null once the event has been serialized.
        && event.getSource().getClass().getSimpleName().equals("TomcatWebServer")
        && contextOf(event) == context) {
      Tomcat.join(
          new BeanWrapperImpl(event.getSource())
              .getPropertyValue("tomcat.connector.protocolHandler.executor"),
          pools,
          this);
    }
  }

  /** The management server's events reach this context too. */
  private static @Nullable Object contextOf(ApplicationEvent event) {
    Method getter = ReflectionUtils.findMethod(event.getClass(), "getApplicationContext");
    return getter == null ? null : ReflectionUtils.invokeMethod(getter, event);
  }

  /** A pool that cannot be watched must not stop the application. */
  private void join(PoolRegistry pools, String name, Object bean) {
    try {
      ThreadPoolExecutor executor = executorOf(bean);
      if (executor != null && seen.add(executor) && pools.pool(name).isEmpty()) {
        pools.register(name, executor);
        announce(pools.pool(name).orElseThrow(), executor, /* wrapped= */ executor != bean);
      }
    } catch (RuntimeException | Error unusable) {
      LOG.warn("Pool \"{}\" is not watched: {}", name, unusable.toString());
    }
  }

  /** A mock of one of Spring's executors has no pool. */
  private static @Nullable ThreadPoolExecutor executorOf(Object bean) {
    if (bean instanceof ThreadPoolTaskExecutor executor) {
      return executor.getThreadPoolExecutor();
    }
    Object pool =
        bean instanceof ThreadPoolTaskScheduler scheduler ? scheduler.getScheduledExecutor() : bean;
    return pool instanceof ThreadPoolExecutor executor ? executor : null;
  }

  private void announce(
      RegisteredPool pool, @Nullable ThreadPoolExecutor executor, boolean wrapped) {
    context
        .getBeanProvider(Listener.class)
        .forEach(listener -> listener.joined(pool, executor, wrapped));
  }

  /** A class of its own, so that it is loaded only under Tomcat. */
  private static final class Tomcat {
    /** On virtual threads Tomcat has no pool. A restart gives it a new one. */
    static void join(@Nullable Object executor, PoolRegistry pools, PoolDiscovery discovery) {
      if (executor instanceof org.apache.tomcat.util.threads.ThreadPoolExecutor pool) {
        String name = discovery.context.containsBean("tomcat") ? "embeddedTomcat" : "tomcat";
        pools.unregister(name);
        pools.register(name, new TomcatPool(pool));
        discovery.announce(pools.pool(name).orElseThrow(), null, /* wrapped= */ false);
      }
    }
  }
}
