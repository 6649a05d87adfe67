package dev.millrace.spring;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.ManagedPool;
import dev.millrace.MillraceExecutor;
import dev.millrace.control.PoolRegistry;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.context.SmartLifecycle;
import org.springframework.context.event.ContextClosedEvent;
import org.springframework.scheduling.concurrent.ThreadPoolTaskExecutor;
import org.springframework.scheduling.config.ScheduledTask;
import org.springframework.scheduling.config.ScheduledTaskHolder;

/** An {@link Error} from one bean or pool costs the other pools nothing. */
@Timeout(120)
@Tag("slow")
class BrokenBeansTest {
  @AutoClose final Application application = new Application().with(Application.ORDERS);

  static class UnreadablePool extends ThreadPoolExecutor {
    UnreadablePool() {
      super(1, 1, 1, SECONDS, new LinkedBlockingQueue<>());
    }

    @Override
    public long getKeepAliveTime(TimeUnit unit) {
      throw new LinkageError("broken");
    }
  }

  static class BrokenHolder implements ScheduledTaskHolder {
    @Override
    public Set<ScheduledTask> getScheduledTasks() {
      throw new LinkageError("broken");
    }
  }

  static class BrokenPool extends MillraceExecutor {
    BrokenPool() {
      super(1, 1, 1, SECONDS, new LinkedBlockingQueue<>());
    }

    @Override
    public int getActiveCount() {
      throw new LinkageError("broken");
    }
  }

  @SuppressWarnings("serial")
  static class BrokenExecutor extends ThreadPoolTaskExecutor {
    private volatile boolean closing;

    @Override
    public void onApplicationEvent(ContextClosedEvent event) {
      closing = true;
    }

    @Override
    public ThreadPoolExecutor getThreadPoolExecutor() {
      if (closing) {
        throw new LinkageError("broken");
      }
      return super.getThreadPoolExecutor();
    }
  }

  /** Spring stops this just after the drain. */
  static class Witness implements SmartLifecycle {
    volatile Future<?> work;
    volatile boolean sawItDone;

    @Override
    public int getPhase() {
      return ThreadPoolTaskExecutor.DEFAULT_PHASE;
    }

    @Override
    public boolean isRunning() {
      return true;
    }

    @Override
    public void start() {}

    @Override
    public void stop() {
      sawItDone = work.isDone();
    }
  }

  @Test
  void theOtherPoolsAreWatched() {
    application.start(UnreadablePool.class);

    assertThat(application.bean(PoolRegistry.class).pool("orders")).isPresent();
    assertThat(application.messages()).anyMatch(line -> line.contains("is not watched"));
  }

  @ParameterizedTest
  @ValueSource(classes = {BrokenHolder.class, BrokenPool.class, BrokenExecutor.class})
  void theNamedPoolsStillDrain(Class<?> broken) {
    Witness witness = application.start(broken, Witness.class).bean(Witness.class);
    witness.work =
        application.pool("orders").submit(() -> new CountDownLatch(1).await(300, MILLISECONDS));

    application.close();

    assertThat(witness.sawItDone).isTrue();
    assertThat(application.messages()).filteredOn(line -> line.contains("goes on")).hasSize(1);
  }

  @Test
  void theOtherPoolsAreStoppedAndAwaited() {
    MillraceExecutor broken =
        new MillraceExecutor(1, 1, 1, SECONDS, new LinkedBlockingQueue<>()) {
          @Override
          protected void terminated() {
            throw new LinkageError("broken");
          }
        };
    MillraceExecutor busy = new MillraceExecutor(1, 1, 1, SECONDS, new LinkedBlockingQueue<>());
    Future<?> work = busy.submit(() -> new CountDownLatch(1).await(300, MILLISECONDS));
    Map<String, ManagedPool> pools = new TreeMap<>(Map.of("broken", broken, "busy", busy));

    PoolStopper.stopAll(pools, Duration.ofMinutes(1));

    assertThat(work).isDone();
    assertThat(busy.isTerminated()).isTrue();
  }
}
