package dev.millrace.spring;

import dev.millrace.ManagedPool;
import dev.millrace.control.PoolRegistry;
import dev.millrace.control.RegisteredPool;
import dev.millrace.control.tomcat.TomcatPool;
import java.lang.reflect.Method;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.ThreadPoolExecutor;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.BeanWrapperImpl;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.context.ApplicationContext;
import org.springframework.context.ApplicationEvent;
import org.springframework.context.ApplicationListener;
import org.springframework.scheduling.concurrent.ThreadPoolTaskExecutor;
import org.springframework.scheduling.concurrent.ThreadPoolTaskScheduler;
import org.springframework.util.ReflectionUtils;

/**
 * Puts every pool of the context into the registry, under the name of its bean, and Tomcat's as
 * {@code tomcat}.
 */
final class PoolDiscovery
    implements SmartInitializingSingleton, ApplicationListener<ApplicationEvent> {
  private final ApplicationContext context;
  private final PoolRegistry registry;
  private final Map<String, ManagedPool> millracePools = new ConcurrentSkipListMap<>();

  /** Hears of each pool that has joined. */
  interface Listener {
    /**
     * The executor is null for Tomcat's pool. {@code wrapped} is true for one inside a bean of
     * Spring's.
     */
    void joined(RegisteredPool pool, @Nullable ThreadPoolExecutor executor, boolean wrapped);
  }

  PoolDiscovery(ApplicationContext context, PoolRegistry registry) {
    this.context = context;
    this.registry = registry;
  }

  @Override
  public void afterSingletonsInstantiated() {
    Set<ThreadPoolExecutor> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    beansOf(ThreadPoolTaskExecutor.class)
        .forEach(
            (name, bean) -> join(name, bean.getThreadPoolExecutor(), /* wrapped= */ true, seen));
    beansOf(ThreadPoolTaskScheduler.class)
        .forEach(
            (name, bean) -> {
              if (bean.getScheduledExecutor() instanceof ThreadPoolExecutor executor) {
                join(name, executor, /* wrapped= */ true, seen);
              }
            });
    beansOf(ThreadPoolExecutor.class)
        .forEach((name, bean) -> join(name, bean, /* wrapped= */ false, seen));
  }

  /**
   * Tomcat makes its pool as its connector starts, and Boot announces that with the server as the
   * source. Boot 3 and 4 keep the event and the server in different packages, so this goes by
   * names.
   */
  @Override
  public void onApplicationEvent(ApplicationEvent event) {
    if (event.getSource().getClass().getSimpleName().equals("TomcatWebServer")
        && contextOf(event) == context) {
      Tomcat.join(
          new BeanWrapperImpl(event.getSource())
              .getPropertyValue("tomcat.connector.protocolHandler.executor"),
          this);
    }
  }

  /** The management server's events reach this context too. */
  private static @Nullable Object contextOf(ApplicationEvent event) {
    Method getter = ReflectionUtils.findMethod(event.getClass(), "getApplicationContext");
    return getter == null ? null : ReflectionUtils.invokeMethod(getter, event);
  }

  private <T> Map<String, T> beansOf(Class<T> type) {
    return context.getBeansOfType(
        type, /* includeNonSingletons= */ false, /* allowEagerInit= */ false);
  }

  /** Returns those of this context's beans, without what others have put into the registry. */
  Map<String, ManagedPool> millracePools() {
    return millracePools;
  }

  /** A mock of one of Spring's executors has no pool. */
  private void join(
      String name,
      @Nullable ThreadPoolExecutor executor,
      boolean wrapped,
      Set<ThreadPoolExecutor> seen) {
    if (executor == null || !seen.add(executor)) {
      return;
    }
    if (executor instanceof ManagedPool own) {
      millracePools.put(name, own);
    }
    if (registry.pool(name).isEmpty()) {
      registry.register(name, executor);
      announce(name, executor, wrapped);
    }
  }

  private void announce(String name, @Nullable ThreadPoolExecutor executor, boolean wrapped) {
    context
        .getBeanProvider(Listener.class)
        .forEach(listener -> listener.joined(registry.pool(name).orElseThrow(), executor, wrapped));
  }

  /** A class of its own, so that it is loaded only under Tomcat. */
  private static final class Tomcat {
    /** On virtual threads Tomcat has no pool. A restart gives it a new one. */
    static void join(@Nullable Object executor, PoolDiscovery discovery) {
      if (executor instanceof org.apache.tomcat.util.threads.ThreadPoolExecutor pool) {
        String name = discovery.context.containsBean("tomcat") ? "embeddedTomcat" : "tomcat";
        discovery.registry.unregister(name);
        discovery.registry.register(name, new TomcatPool(pool));
        discovery.announce(name, null, /* wrapped= */ false);
      }
    }
  }
}
