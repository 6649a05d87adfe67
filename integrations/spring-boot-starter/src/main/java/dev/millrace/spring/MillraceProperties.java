package dev.millrace.spring;

import dev.millrace.policy.PoolLimits;
import java.time.Duration;
import java.util.Map;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.NestedConfigurationProperty;
import org.springframework.boot.context.properties.bind.Bindable;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.boot.context.properties.bind.handler.NoUnboundElementsBindHandler;
import org.springframework.context.ConfigurableApplicationContext;

/**
 * Everything under {@code millrace}. It is no bean, since Spring Cloud would rebind one without
 * checking it.
 *
 * @param enabled Whether the starter does anything.
 * @param instance Names this JVM, for the properties under millrace.instances.NAME. The default is
 *     its host.
 * @param defaults What each named pool has unless it says otherwise. It is not for schedulers,
 *     Boot's own two pools or the application's beans.
 * @param pools The pools to make, or the application's own to size, by the names of their beans.
 * @param schedulers The schedulers to make or to size, by the names of their beans.
 * @param taskExecutor Boot's own executor, over spring.task.execution.
 * @param taskScheduler Boot's own scheduler, over spring.task.scheduling.
 * @param propagateContext Whether a task gets the MDC and the trace of its submitter. The trace is
 *     Micrometer's observation, span and baggage. Periodic and cron tasks get neither, and nor does
 *     a CompletableFuture stage that had to wait for the one before it, since the submitter's
 *     request need not be theirs. What a stage's own code submits gets the context of the thread
 *     that runs it.
 * @param retryAfter If set, a web request that a pool rejects gets 503, with this Retry-After. So
 *     does one whose task expires. It works in MVC and WebFlux, and the application's own handlers
 *     come first.
 * @param shutdownTimeout How long the named pools together may take to drain. The default is the
 *     longest of spring.lifecycle.timeout-per-shutdown-phase and the await-termination-periods
 *     under spring.task.
 * @param threadCeiling The most threads that a change may give a running pool.
 * @param queueCeiling The largest queue that a change may give a running pool.
 * @param healthOnAlarm The status of the health indicator while an alarm is raised. The indicator
 *     is not part of liveness.
 * @param alarms The alarms of every pool.
 * @param console The web console.
 * @param notifications Where alarms and changes are sent.
 */
@ConfigurationProperties("millrace")
public record MillraceProperties(
    @DefaultValue("true") boolean enabled,
    @Nullable String instance,
    @NestedConfigurationProperty @DefaultValue PoolProperties defaults,
    @DefaultValue Map<String, PoolProperties> pools,
    @DefaultValue Map<String, SchedulerProperties> schedulers,
    @NestedConfigurationProperty @DefaultValue PoolProperties taskExecutor,
    @NestedConfigurationProperty @DefaultValue SchedulerProperties taskScheduler,
    @DefaultValue("false") boolean propagateContext,
    @Nullable Duration retryAfter,
    @Nullable Duration shutdownTimeout,
    @DefaultValue("" + PoolLimits.DEFAULT_THREAD_CEILING) int threadCeiling,
    @Nullable Integer queueCeiling,
    @DefaultValue("UP") String healthOnAlarm,
    @NestedConfigurationProperty @DefaultValue AlarmProperties alarms,
    @NestedConfigurationProperty @DefaultValue ConsoleProperties console,
    @NestedConfigurationProperty @DefaultValue NotificationProperties notifications) {
  /** Reads them now. An unknown key or a bad value throws an exception that names it. */
  static MillraceProperties of(ConfigurableApplicationContext context) {
    WrittenProperties written = new WrittenProperties(context);
    return written
        .binderOf(
            PoolDefaults.addedTo(written, PoolDefinitions.otherBeans(context.getBeanFactory())))
        .bindOrCreate(
            "millrace",
            Bindable.of(MillraceProperties.class),
            new NoUnboundElementsBindHandler(new UnitsRequired()));
  }

  /** Takes a step, and has its complaint name the properties that it came from. */
  static <T> T naming(String prefix, Supplier<T> step) {
    try {
      return step.get();
    } catch (IllegalArgumentException | IllegalStateException | UnsupportedOperationException bad) {
      throw new IllegalArgumentException(
          prefix + ": " + inPropertyNames(String.valueOf(bad.getMessage())), bad);
    }
  }

  private static String inPropertyNames(String message) {
    return Pattern.compile("\\b(?:core|max|queue|keep|reject|expire|interrupt|auto)[A-Z]\\w*")
        .matcher(message)
        .replaceAll(name -> PropertyNames.dashed(name.group()));
  }
}
