package dev.millrace.spring;

import dev.millrace.policy.PoolLimits;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.NestedConfigurationProperty;
import org.springframework.boot.context.properties.bind.BindHandler;
import org.springframework.boot.context.properties.bind.Bindable;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.boot.context.properties.bind.handler.NoUnboundElementsBindHandler;
import org.springframework.core.env.Environment;
import org.springframework.core.env.SystemEnvironmentPropertySource;

/**
 * Everything under {@code millrace}. It is no bean, since Spring Cloud would rebind one without
 * checking it.
 *
 * @param enabled Whether the starter does anything.
 * @param pools The pools to make, by the names of their beans.
 * @param schedulers The schedulers to make, by the names of their beans.
 * @param taskExecutor Boot's own executor, over spring.task.execution.
 * @param taskScheduler Boot's own scheduler, over spring.task.scheduling.
 * @param propagateContext Whether a task gets the MDC and the trace of its submitter.
 * @param shutdownTimeout How long the named pools together may take to drain. The default is the
 *     longest of spring.lifecycle.timeout-per-shutdown-phase and the await-termination-periods
 *     under spring.task.
 * @param threadCeiling The most threads that a change may give a running pool.
 * @param queueCeiling The largest queue that a change may give a running pool.
 * @param healthOnAlarm The status of the health indicator while an alarm is raised.
 * @param alarms The alarms of every pool.
 * @param console The web console.
 * @param notifications Where alarms and changes are sent.
 */
@ConfigurationProperties("millrace")
public record MillraceProperties(
    @DefaultValue("true") boolean enabled,
    @DefaultValue Map<String, PoolProperties> pools,
    @DefaultValue Map<String, SchedulerProperties> schedulers,
    @NestedConfigurationProperty @DefaultValue PoolProperties taskExecutor,
    @NestedConfigurationProperty @DefaultValue SchedulerProperties taskScheduler,
    @DefaultValue("false") boolean propagateContext,
    @Nullable Duration shutdownTimeout,
    @DefaultValue("" + PoolLimits.DEFAULT_THREAD_CEILING) int threadCeiling,
    @Nullable Integer queueCeiling,
    @DefaultValue("UP") String healthOnAlarm,
    @NestedConfigurationProperty @DefaultValue AlarmProperties alarms,
    @NestedConfigurationProperty @DefaultValue ConsoleProperties console,
    @NestedConfigurationProperty @DefaultValue NotificationProperties notifications) {
  /** Reads them now. An unknown key or a bad value throws an exception that names it. */
  static MillraceProperties of(Environment environment) {
    // As in Boot itself, variables of the operating system may have other uses of the prefix.
    BindHandler strict =
        new NoUnboundElementsBindHandler(
            new UnitsRequired(),
            source -> !(source.getUnderlyingSource() instanceof SystemEnvironmentPropertySource));
    return Binder.get(environment)
        .bindOrCreate("millrace", Bindable.of(MillraceProperties.class), strict);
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
        .replaceAll(name -> name.group().replaceAll("([A-Z])", "-$1").toLowerCase(Locale.ROOT));
  }
}
