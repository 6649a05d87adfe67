package dev.millrace.observe;

import dev.millrace.monitor.Latencies;
import dev.millrace.monitor.PoolMXBean;
import dev.millrace.monitor.PoolStats;
import dev.millrace.policy.PoolLimits;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import javax.management.InstanceAlreadyExistsException;
import javax.management.JMException;
import javax.management.MBeanOperationInfo;
import javax.management.MBeanParameterInfo;
import javax.management.ObjectName;
import javax.management.StandardMBean;
import org.jspecify.annotations.Nullable;

/** A pool in the platform's MBean server. That opens no port: only the JVM's own flags do. */
final class PoolBean extends StandardMBean implements PoolMXBean {
  private static final Pattern PLAIN = Pattern.compile("[\\w.-]+");
  private static final List<String> RESIZE_PARAMETERS =
      List.of("coreThreads", "maxThreads", "queueCapacity");

  private final Supplier<PoolStats> stats;
  private final Consumer<UnaryOperator<PoolLimits>> resize;

  /** Null unless it is registered. Somebody else may unregister it, and another take its name. */
  private volatile @Nullable ObjectName registeredAs;

  private PoolBean(Supplier<PoolStats> stats, Consumer<UnaryOperator<PoolLimits>> resize) {
    super(PoolMXBean.class, /* isMXBean= */ true);
    this.stats = stats;
    this.resize = resize;
  }

  static PoolBean register(
      String name, Supplier<PoolStats> stats, Consumer<UnaryOperator<PoolLimits>> resize) {
    String base =
        "dev.millrace:type=Pool,name="
            + (PLAIN.matcher(name).matches() ? name : ObjectName.quote(name));
    for (int instance = 1; ; instance++) {
      PoolBean bean = new PoolBean(stats, resize);
      try {
        ObjectName wanted = new ObjectName(instance == 1 ? base : base + ",instance=" + instance);
        bean.registeredAs =
            ManagementFactory.getPlatformMBeanServer().registerMBean(bean, wanted).getObjectName();
        return bean;
      } catch (InstanceAlreadyExistsException taken) {
        // Try the next.
      } catch (JMException e) {
        throw new IllegalStateException("Pool \"" + name + "\" cannot be registered with JMX", e);
      }
    }
  }

  void unregister() {
    ObjectName name = registeredAs;
    try {
      if (name != null) {
        ManagementFactory.getPlatformMBeanServer().unregisterMBean(name);
      }
    } catch (JMException alreadyGone) {
      // That is what was wanted.
    }
  }

  @Override
  public void postDeregister() {
    registeredAs = null;
    super.postDeregister();
  }

  @Override
  protected String getParameterName(
      MBeanOperationInfo operation, MBeanParameterInfo parameter, int position) {
    return RESIZE_PARAMETERS.get(position);
  }

  @Override
  public void resize(int coreThreads, int maxThreads, int queueCapacity) {
    resize.accept(
        limits -> limits.withThreads(coreThreads, maxThreads).withQueueCapacity(queueCapacity));
  }

  @Override
  public String getState() {
    return stats.get().state().name();
  }

  @Override
  public int getCoreThreads() {
    return stats.get().coreThreads();
  }

  @Override
  public int getMaxThreads() {
    return stats.get().maxThreads();
  }

  @Override
  public int getQueueCapacity() {
    return stats.get().queueCapacity();
  }

  @Override
  public long getKeepAliveMillis() {
    return stats.get().keepAlive().toMillis();
  }

  @Override
  public int getThreads() {
    return stats.get().threads();
  }

  @Override
  public int getActiveThreads() {
    return stats.get().activeThreads();
  }

  @Override
  public int getLargestThreads() {
    return stats.get().largestThreads();
  }

  @Override
  public int getQueueDepth() {
    return stats.get().queueDepth();
  }

  @Override
  public long getSubmitted() {
    return stats.get().submitted();
  }

  @Override
  public long getCompleted() {
    return stats.get().completed();
  }

  @Override
  public long getFailed() {
    return stats.get().failed();
  }

  @Override
  public long getRejected() {
    return stats.get().rejected();
  }

  @Override
  public Map<String, Double> getQueueWaitMillis() {
    return millis(stats.get().queueWait());
  }

  @Override
  public Map<String, Double> getRunTimeMillis() {
    return millis(stats.get().runTime());
  }

  private static Map<String, Double> millis(Optional<Latencies> times) {
    Map<String, Double> millis = new TreeMap<>();
    for (String percent : List.of("50", "90", "99", "99.9")) {
      times.ifPresent(
          each ->
              millis.put(
                  "p" + percent, each.percentile(Double.parseDouble(percent)).toNanos() / 1e6));
    }
    return millis;
  }
}
