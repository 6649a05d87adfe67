package dev.millrace.spring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.monitor.Alarm;
import dev.millrace.monitor.Alarms;
import dev.millrace.policy.PoolLimits;
import java.time.Duration;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Properties as people write them: in YAML, in variables, with defaults, and left empty. */
@Tag("slow")
class WrittenPropertiesTest {
  @AutoClose final Application application = new Application();

  private MillraceProperties read() {
    return MillraceProperties.of(application.context);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "off: failures, long-run",
        "off: [failures, long-run]",
        "'off': [FAILURES, LONG_RUN]",
        "{off: failures, run-above: off}"
      })
  void offNeedsNoQuotesAsAKey(String alarms) {
    application.yaml = "millrace:\n  alarms:\n    " + alarms;

    Alarms rules =
        MillraceProperties.of(application.start().context).alarms().over(Alarms.defaults());

    assertThat(Stream.of(Alarm.Kind.values()).filter(kind -> rules.threshold(kind).isEmpty()))
        .containsExactlyInAnyOrder(Alarm.Kind.FAILURES, Alarm.Kind.LONG_RUN);
  }

  @Test
  void aPoolTakesTheDefaultsThatItDoesNotOverrideOrContradict() {
    application.yaml =
        """
        millrace:
          defaults:
            core-threads: 4
            max-threads: 8
            queue-capacity: 100
            expire-after: 5s
            rejection: wait
            rejection-wait: 1s
          pools:
            bare:
            small: {max-threads: 2, expire-after: off, rejection: abort, slack: off, alarms: off}
            large: {core-threads: 16, queue-capacity: , queue-weight: off}
        """;

    application.start();

    PoolLimits defaults =
        PoolLimits.of(4, 8, 100, Duration.ofMinutes(1)).withExpireAfter(Duration.ofSeconds(5));
    assertThat(application.limits("bare")).isEqualTo(defaults);
    assertThat(application.limits("small"))
        .isEqualTo(defaults.withThreads(2, 2).withExpireAfter(null));
    assertThat(application.limits("large")).isEqualTo(defaults.withThreads(16, 16));
    assertThat(read().pools().get("small").alarms().off()).hasSameSizeAs(Alarm.Kind.values());
    assertThat(application.limits("applicationTaskExecutor").expireAfter()).isEmpty();

    application.refresh("millrace.defaults.queue-capacity=7");
    assertThat(application.limits("small").queueCapacity()).isEqualTo(7);
  }

  @ParameterizedTest
  @CsvSource({
    "millrace.defaults.max-thread=4, millrace.defaults.max-thread",
    "millrace.defaults.keep-alive=30, millrace.defaults.keep-alive",
    "millrace.defaults.core-threads=many, millrace.defaults.core-threads"
  })
  void aBadDefaultIsNamed(String property, String name) {
    assertThatThrownBy(application.with(Application.ORDERS).with(property)::start)
        .hasStackTraceContaining(name);
  }

  @Test
  void anEmptyValueIsNotSetEvenOverAnother() {
    application.yaml =
        """
        millrace:
          notifications.slack-url: http://127.0.0.1:1/
          alarms.off: [failures]
          pools.orders: {expire-after: 1s, timing: false}
        """;
    application
        .with(Application.ORDERS)
        .with(
            "millrace.notifications.slack-url=",
            "millrace.alarms.off=",
            "millrace.pools.orders.expire-after=${unset:}",
            "millrace.pools.orders.timing= ",
            "millrace.pools.orders.weigher=",
            "millrace.thread-ceiling=",
            "millrace.console.enabled=",
            "millrace.health-on-alarm=",
            "millrace.enabled=");

    application.start();

    assertThat(read().notifications().channels()).isEmpty();
    assertThat(read().alarms().off()).isEmpty();
    assertThat(read().healthOnAlarm()).isEqualTo("UP");
    assertThat(read().pools().get("orders").timing()).isTrue();
    assertThat(application.limits("orders").expireAfter()).isEmpty();
    assertThat(application.context.containsBean("millraceConsole")).isFalse();
  }

  @ParameterizedTest
  @CsvSource({
    "order-sync, ORDERSYNC_MAXTHREADS",
    "order-sync, ORDER_SYNC_MAX_THREADS",
    "orderSync, ORDERSYNC_MAXTHREADS",
    "orderSync, ORDER_SYNC_MAX_THREADS",
    "order_sync, ORDER_SYNC_MAXTHREADS",
    "sync-2, SYNC_2_MAX_THREADS",
    "max, MAX_MAX_THREADS"
  })
  void aVariableChangesItsPoolAndMakesNoTwin(String pool, String variable) {
    application.with(
        "millrace.pools." + pool + ".core-threads=2",
        "millrace.pools." + pool + ".queue-capacity=5");
    application.variables.put("MILLRACE_POOLS_" + variable, "9");

    application.start();

    assertThat(read().pools()).containsOnlyKeys(pool);
    assertThat(application.limits(pool).maxThreads()).isEqualTo(9);
  }

  @Test
  void aVariableWithAWrongKeyMakesNoTwinAndOneForANewPoolIsNotTakenForAnyBean() {
    application
        .with(Application.ORDERS)
        .with("millrace.defaults.max-threads=4", "millrace.defaults.queue-capacity=4");
    application.variables.putAll(
        Map.of(
            "MILLRACE_POOLS_ORDERS_MAX_QUEUE_CAPACITY",
            "5",
            "MILLRACE_POOLS_LIFECYCLEPROCESSOR_MAXTHREADS",
            "2",
            "MILLRACE_ALARMS",
            "off"));

    application.start();

    assertThat(read().pools()).containsOnlyKeys("orders", "lifecycleprocessor");
    assertThat(read().alarms().off()).hasSameSizeAs(Alarm.Kind.values());
  }

  @Test
  void variablesAloneMakeAPoolAndServiceLinksAreLeftAlone() {
    application.variables.putAll(
        Map.of(
            "MILLRACE_POOLS_NIGHT_MAIL_MAX_THREADS", "3",
            "MILLRACE_POOLS_NIGHT_MAIL_QUEUECAPACITY", "4",
            "MILLRACE_POOLS_NIGHT_MAIL_ALARMS_OFF_0", "failures",
            "MILLRACE_POOLS_NIGHT_MAIL_MAXTHREAD", "5",
            "MILLRACE_TASK_EXECUTOR_CORE_THREADS", "6",
            "MILLRACE_NOTIFICATIONS_MAILSETTINGS_MAIL_SMTP_HOST", "127.0.0.1",
            "MILLRACE_CONSOLE_PORT", "tcp://127.0.0.1:8990",
            "MILLRACE_CONSOLE_PORT_8990_TCP_PORT", "8990",
            "MILLRACE_POOLS_SERVICE_HOST", "127.0.0.1",
            "MILLRACE_POOLS_PORT", "tcp://127.0.0.1:80"));

    application.start();

    assertThat(read().pools()).containsOnlyKeys("night-mail");
    assertThat(application.limits("night-mail"))
        .isEqualTo(PoolLimits.of(3, 3, 4, Duration.ofMinutes(1)));
    assertThat(read().pools().get("night-mail").alarms().off())
        .containsExactly(Alarm.Kind.FAILURES);
    assertThat(application.limits("applicationTaskExecutor").coreThreads()).isEqualTo(6);
    assertThat(read().notifications().mailSettings())
        .isEqualTo(Map.of("mail.smtp.host", "127.0.0.1"));
    assertThat(read().console().port()).isEqualTo(8990);
    assertThat(application.messages())
        .anyMatch(line -> line.endsWith("no effect: [MILLRACE_POOLS_NIGHT_MAIL_MAXTHREAD]"));
  }

  @ParameterizedTest
  @CsvSource({"false, '', false", "false, true, true", "true, off, false", "'', '', true"})
  void theHealthIndicatorObeysBootsDefault(String all, String own, boolean exists) {
    application.with("management.health.millrace.enabled=" + own);
    if (!all.isEmpty()) {
      application.with("management.health.defaults.enabled=" + all);
    }

    assertThat(application.start().context.containsBean("millraceHealthIndicator"))
        .isEqualTo(exists);
  }
}
