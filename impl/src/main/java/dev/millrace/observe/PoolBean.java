package dev.millrace.observe;

import dev.millrace.monitor.Latencies;
import dev.millrace.monitor.PoolMXBean;
import dev.millrace.policy.PoolLimits;
import dev.millrace.policy.ThreadCeiling;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.TreeMap;
import java.util.function.Consumer;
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

  private final PoolObserver pool;
  private final Consumer<UnaryOperator<PoolLimits>> resize;

  /** Null unless it is registered. Somebody else may unregister it, and another take its name. */
  private volatile @Nullable ObjectName registeredAs;

  private PoolBean(PoolObserver pool, Consumer<UnaryOperator<PoolLimits>> resize) {
    super(PoolMXBean.class, /* isMXBean= */ true);
    this.pool = pool;
    this.resize = resize;
  }

  static PoolBean register(
      String name,
      PoolObserver pool,
      Consumer<UnaryOperator<PoolLimits>> resize,
      ThreadCeiling ceiling,
      PoolLimits built) {
    Consumer<UnaryOperator<PoolLimits>> checked =
        change -> resize.accept(within(ceiling, built, change));
    String base =
        "dev.millrace:type=Pool,name="
            + (PLAIN.matcher(name).matches() ? name : ObjectName.quote(name));
    for (int instance = 1; ; instance++) {
      PoolBean bean = new PoolBean(pool, checked);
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

  /** A pool may always go back to the limits that it was built with. */
  private static UnaryOperator<PoolLimits> within(
      ThreadCeiling ceiling, PoolLimits built, UnaryOperator<PoolLimits> change) {
    return present -> {
      PoolLimits wanted = change.apply(present);
      Optional<String> objection = ceiling.objectionTo(wanted, List.of(present, built));
      if (objection.isPresent()) {
        throw new IllegalArgumentException(
            objection.get()
                + ". The application can lift that with the builder's jmx(threadCeiling)");
      }
      return wanted;
    };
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
    return operation.getName().equals("resize") ? RESIZE_PARAMETERS.get(position) : "limits";
  }

  @Override
  public void resize(int coreThreads, int maxThreads, int queueCapacity) {
    resize.accept(
        limits -> limits.withThreads(coreThreads, maxThreads).withQueueCapacity(queueCapacity));
  }

  @Override
  public void changeLimits(String limits) {
    Properties properties = new Properties();
    for (String pair : limits.split(",", -1)) {
      String[] parts = pair.split("=", 2);
      if (parts.length < 2 || parts[0].isBlank()) {
        throw new IllegalArgumentException("Expected key=value, but found '" + pair.strip() + "'");
      }
      properties.setProperty(parts[0], parts[1]);
    }
    resize.accept(present -> present.with(properties));
  }

  @Override
  public String getState() {
    return pool.stats().state().name();
  }

  @Override
  public int getCoreThreads() {
    return pool.stats().coreThreads();
  }

  @Override
  public int getMaxThreads() {
    return pool.stats().maxThreads();
  }

  @Override
  public int getQueueCapacity() {
    return pool.stats().queueCapacity();
  }

  @Override
  public long getKeepAliveMillis() {
    return pool.stats().keepAlive().toMillis();
  }

  @Override
  public int getThreads() {
    return pool.stats().threads();
  }

  @Override
  public int getActiveThreads() {
    return pool.stats().activeThreads();
  }

  @Override
  public int getLargestThreads() {
    return pool.stats().largestThreads();
  }

  @Override
  public int getQueueDepth() {
    return pool.stats().queueDepth();
  }

  @Override
  public int getKeys() {
    return pool.stats().keys().orElse(-1);
  }

  @Override
  public int getWaitingForKey() {
    return pool.stats().waitingForKey();
  }

  @Override
  public long getQueueWeight() {
    return pool.stats().queueWeight().orElse(-1);
  }

  @Override
  public long getQueuedWeight() {
    return pool.stats().queuedWeight().orElse(-1);
  }

  @Override
  public long getTooLate() {
    return pool.stats().tooLate();
  }

  @Override
  public boolean isVirtualThreads() {
    return pool.stats().virtualThreads();
  }

  @Override
  public long getSubmitted() {
    return pool.stats().submitted();
  }

  @Override
  public long getCompleted() {
    return pool.stats().completed();
  }

  @Override
  public long getFailed() {
    return pool.stats().failed();
  }

  @Override
  public long getRejected() {
    return pool.stats().rejected();
  }

  @Override
  public Map<String, Double> getQueueWaitMillis() {
    return millis(pool.stats().queueWait());
  }

  @Override
  public Map<String, Double> getRunTimeMillis() {
    return millis(pool.stats().runTime());
  }

  @Override
  public double getShedLoadMillis() {
    return millisOrNone(pool.stats().shedLoad());
  }

  @Override
  public boolean isShedding() {
    return pool.stats().shedding();
  }

  @Override
  public long getShed() {
    return pool.stats().shed();
  }

  @Override
  public double getRejectIfWaitExceedsMillis() {
    return millisOrNone(pool.stats().rejectIfWaitExceeds());
  }

  @Override
  public double getExpireAfterMillis() {
    return millisOrNone(pool.stats().expireAfter());
  }

  @Override
  public double getInterruptAfterMillis() {
    return millisOrNone(pool.stats().interruptAfter());
  }

  @Override
  public double getPredictedWaitMillis() {
    return millisOrNone(pool.stats().predictedWait());
  }

  @Override
  public long getExpired() {
    return pool.stats().expired();
  }

  @Override
  public long getLate() {
    return pool.stats().late();
  }

  @Override
  public long getInterrupted() {
    return pool.stats().interrupted();
  }

  @Override
  public int getTargetThreads() {
    return pool.stats().targetThreads().orElse(-1);
  }

  @Override
  public String getSizingReason() {
    return pool.stats().sizingReason().orElse("");
  }

  @Override
  public double getOldestWaitMillis() {
    return millisOrNone(pool.stats().oldestWait());
  }

  @Override
  public double getLongestRunMillis() {
    return millisOrNone(pool.stats().longestRun());
  }

  @Override
  public List<String> running() {
    return pool.running().stream().map(Object::toString).toList();
  }

  @Override
  public String diagnose() {
    return pool.diagnose().toString();
  }

  private static double millisOrNone(Optional<Duration> time) {
    return time.map(present -> present.toNanos() / 1e6).orElse(-1.0);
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
