package dev.millrace;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.millrace.monitor.PoolMXBean;
import dev.millrace.policy.PoolLimits;
import dev.millrace.support.Task;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import javax.management.JMX;
import javax.management.MBeanServer;
import javax.management.ObjectName;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JmxTest {
  private static final MBeanServer SERVER = ManagementFactory.getPlatformMBeanServer();

  @AutoClose final PoolFixture fixture = new PoolFixture();

  @Test
  void theBeanShowsThePoolAndResizesIt() throws Exception {
    MillraceExecutor pool = fixture.build(fixture.builder(1, 1, 5).timing().jmx());
    PoolMXBean bean = bean();
    fixture.occupy(pool, 1);
    pool.execute(Task.empty());

    assertThat(
            List.of(
                bean.getState(),
                bean.getActiveThreads(),
                bean.getQueueDepth(),
                bean.getSubmitted()))
        .isEqualTo(List.of("RUNNING", 1, 1, 2L));
    assertThat(bean.getQueueWaitMillis()).containsOnlyKeys("p50", "p90", "p99", "p99.9");
    bean.resize(4, 8, 50);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> bean.resize(9, 2, 7))
        .withMessageContaining("maxThreads");
    assertThat(pool.limits()).isEqualTo(PoolLimits.of(4, 8, 50, Duration.ofHours(1)));
  }

  @Test
  void aTypingErrorStartsNoThreads() throws Exception {
    MillraceExecutor pool = fixture.build(fixture.builder(1, 5_000, 5).jmx());
    PoolMXBean bean = bean();

    assertThatIllegalArgumentException()
        .isThrownBy(() -> bean.changeLimits("maxThreads=50000"))
        .withMessageContainingAll("maxThreads", "ceiling of 2000", "jmx(");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> bean.resize(2_001, 5_000, 5))
        .withMessageContaining("coreThreads");
    bean.resize(1, 10, 5);
    bean.resize(2_000, 5_000, 5);

    assertThat(pool.limits()).isEqualTo(PoolLimits.of(2_000, 5_000, 5, Duration.ofHours(1)));
  }

  @Test
  void boundingTheQueueDoesNotLetAPoolWithNoMaximumGrowWithoutEnd() throws Exception {
    MillraceExecutor pool =
        fixture.build(fixture.builder(8, Integer.MAX_VALUE, Integer.MAX_VALUE).jmx());
    PoolMXBean bean = bean();

    assertThatIllegalArgumentException()
        .isThrownBy(() -> bean.changeLimits("queueCapacity=100"))
        .withMessageContaining("give a maxThreads");
    bean.changeLimits("queueCapacity=100, maxThreads=64");

    assertThat(pool.limits()).isEqualTo(PoolLimits.of(8, 64, 100, Duration.ofHours(1)));
  }

  @Test
  void theOwnerCanLiftTheCeiling() throws Exception {
    MillraceExecutor pool = fixture.build(fixture.builder(1, 1, 5).jmx(10_000));

    bean().changeLimits("maxThreads=10000");

    assertThat(pool.getMaximumPoolSize()).isEqualTo(10_000);
  }

  private static PoolMXBean bean() throws Exception {
    return JMX.newMXBeanProxy(
        SERVER, new ObjectName("dev.millrace:type=Pool,name=test"), PoolMXBean.class);
  }

  @Test
  void aResizeThroughTheBeanKeepsAChangeThatRacesIt() throws Exception {
    AtomicBoolean first = new AtomicBoolean(true);
    MillraceExecutor pool =
        fixture.own(
            new MillraceExecutor(fixture.builder(1, 1, 5).jmx()) {
              @Override
              public void resize(PoolLimits limits) {
                if (first.getAndSet(false)) {
                  setKeepAliveTime(5, SECONDS);
                }
                super.resize(limits);
              }
            });

    JMX.newMXBeanProxy(SERVER, new ObjectName("dev.millrace:type=Pool,name=test"), PoolMXBean.class)
        .resize(4, 8, 50);

    assertThat(pool.limits()).isEqualTo(PoolLimits.of(4, 8, 50, Duration.ofSeconds(5)));
  }

  @ParameterizedTest
  @ValueSource(strings = {"a,b=c:*", "\"quoted\"\\", "two\nlines?", "заказы"})
  void anyNameWorksTwiceAndIsRemovedAtTermination(String name) throws Exception {
    ObjectName all = new ObjectName("dev.millrace:*");
    MillraceExecutor pool =
        fixture.build(MillraceExecutor.builder(name).threads(1, 1).queueCapacity(1).jmx());
    MillraceScheduler scheduler =
        fixture.own(MillraceScheduler.builder(name).threads(1).queueCapacity(1).jmx().build());

    assertThat(SERVER.queryNames(all, null))
        .map(each -> ObjectName.unquote(each.getKeyProperty("name")))
        .containsExactly(name, name);
    ContractFixture.finish(pool);
    assertThat(SERVER.queryNames(all, null))
        .map(each -> each.getKeyProperty("instance"))
        .containsExactly("2");
    ContractFixture.finish(scheduler);
    assertThat(SERVER.queryNames(all, null)).isEmpty();
  }
}
