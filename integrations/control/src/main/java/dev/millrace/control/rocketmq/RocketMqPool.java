package dev.millrace.control.rocketmq;

import dev.millrace.control.ControlledPool;
import dev.millrace.control.JdkPool;
import dev.millrace.control.internal.ExecutorLimits;
import dev.millrace.control.internal.Fields;
import dev.millrace.policy.Limit;
import dev.millrace.policy.PoolLimits;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ThreadPoolExecutor;
import org.apache.rocketmq.client.consumer.DefaultMQPushConsumer;
import org.apache.rocketmq.client.impl.consumer.ConsumeMessageService;

/**
 * The pool of a RocketMQ push consumer. Its queue has no bound, so it never grows past {@code
 * consumeThreadMin}, and has one number of threads.
 *
 * <p>It is changed directly. The consumer's own {@code updateCorePoolSize} ignores any number from
 * {@code consumeThreadMax} on, and a lower one ends no thread while messages keep coming.
 *
 * <p>RocketMQ has no getter for the pool, so this reads a private field.
 */
public final class RocketMqPool extends JdkPool {
  private final DefaultMQPushConsumer consumer;

  private RocketMqPool(DefaultMQPushConsumer consumer, ThreadPoolExecutor executor) {
    super(executor);
    this.consumer = consumer;
  }

  /**
   * {@return a consumer's pool, or nothing until it has been started}
   *
   * @param consumer concurrent or orderly
   * @throws UnsupportedOperationException if its version keeps its pool in another way
   */
  @SuppressWarnings("deprecation") // Nothing else leads to the pool.
  public static Optional<ControlledPool> of(DefaultMQPushConsumer consumer) {
    ConsumeMessageService service =
        consumer.getDefaultMQPushConsumerImpl().getConsumeMessageService();
    return Optional.ofNullable(service)
        .map(started -> (ThreadPoolExecutor) Fields.read(started, "consumeExecutor"))
        .map(executor -> new RocketMqPool(consumer, executor));
  }

  @Override
  public String kind() {
    return "RocketMQ consumer";
  }

  @Override
  public boolean hasOneSize() {
    return true;
  }

  @Override
  public Set<String> changeableKeys() {
    return Set.of(Limit.CORE_THREADS.key(), Limit.MAX_THREADS.key());
  }

  @Override
  public List<String> notes() {
    return List.of(
        "It has one number of threads. RocketMQ bounds its queue, by pullThresholdForQueue for each message queue.",
        "An orderly listener uses at most one thread for each message queue.");
  }

  @Override
  public void check(PoolLimits limits) {
    if (limits.coreThreads() < 1) {
      throw new IllegalArgumentException("coreThreads must be at least 1");
    }
  }

  @Override
  public void resize(PoolLimits limits) {
    ThreadPoolExecutor pool = executor();
    ExecutorLimits.setThreads(
        limits, pool.getMaximumPoolSize(), pool::setCorePoolSize, pool::setMaximumPoolSize);
    consumer.setConsumeThreadMin(limits.coreThreads());
    consumer.setConsumeThreadMax(limits.maxThreads());
  }
}
