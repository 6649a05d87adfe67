package dev.millrace.spring;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import dev.millrace.control.ControlledPool;
import dev.millrace.control.PoolRegistry;
import dev.millrace.control.notify.Channel;
import dev.millrace.control.notify.Notification;
import io.micrometer.core.instrument.MeterRegistry;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** Routes and a fleet's settings. Closing the application sends all that waits. */
@Tag("slow")
class NotificationPropertiesTest {
  private static final String PREFIX = "millrace.notifications.";

  @AutoClose
  final Application application =
      new Application()
          .with(Application.ORDERS)
          .with("millrace.pools.pay-in.max-threads=2", "millrace.pools.pay-in.queue-capacity=5");

  private final List<String> posted = new CopyOnWriteArrayList<>();
  private HttpServer slack;

  static final class Pager implements Channel {
    final List<String> pools = new CopyOnWriteArrayList<>();

    @Override
    public String name() {
      return "pager";
    }

    @Override
    public void send(Notification notification) {
      pools.add(notification.event().pool());
    }
  }

  @Configuration(proxyBeanMethods = false)
  static class Pagers {
    @Bean
    Pager routed() {
      return new Pager();
    }

    @Bean
    Pager general() {
      return new Pager();
    }
  }

  @BeforeEach
  void startSlack() throws IOException {
    slack = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    slack.createContext(
        "/",
        exchange -> {
          try (exchange) {
            posted.add(new String(exchange.getRequestBody().readAllBytes(), UTF_8));
            exchange.sendResponseHeaders(200, 2);
            exchange.getResponseBody().write("ok".getBytes(UTF_8));
          }
        });
    slack.start();
  }

  @AfterEach
  void stopSlack() {
    slack.stop(0);
  }

  @Test
  void aRouteHasItsOwnAddressesAndBeans() {
    application.variables.put("MILLRACE_NOTIFICATIONS_ROUTES_PAY_TEAM_SLACK_URL", url());
    application
        .with(
            PREFIX + "routes.pay-team.pools=pay-*,refunds", PREFIX + "routes.pay-team.beans=routed")
        .start(Pagers.class);
    Map<String, Pager> pagers = application.context.getBeansOfType(Pager.class);

    application
        .bean(PoolRegistry.class)
        .change("ops", Map.of("orders.maxThreads", "9", "pay-in.maxThreads", "9"));
    application.context.close();

    assertThat(posted).singleElement().asString().contains("pay-in").doesNotContain("orders");
    assertThat(pagers.get("routed").pools).containsExactly("pay-in");
    assertThat(pagers.get("general").pools).containsExactlyInAnyOrder("orders", "pay-in");
  }

  @Test
  void theManualsRouteBinds() throws IOException {
    String page = Files.readString(Path.of("../../docs/notifications.md"));
    application.yaml = page.split("```yaml", 2)[1].split("```", 2)[0];
    application.with("OPS_SLACK=" + url(), "PAY_ROBOT=" + url(), "PAY_SECRET=a-secret").start();

    NotificationProperties bound = MillraceProperties.of(application.context).notifications();

    assertThat(bound.fleetSize()).isEqualTo(12);
    assertThat(bound.routes().get("payments").pools()).containsExactly("pay-*");
  }

  @ParameterizedTest
  @CsvSource({"'', 0", "true, 1"})
  void aRefreshIsAnnouncedOnlyIfThatIsAskedFor(String value, int messages) {
    application
        .with(PREFIX + "slack-url=" + url(), PREFIX + "announce-source-changes=" + value)
        .start();

    application.refresh("millrace.pools.orders.max-threads=9");
    application.context.close();

    assertThat(posted).hasSize(messages);
  }

  @ParameterizedTest
  @CsvSource({
    "fleet-size=0, fleet-size: A fleet's size must be",
    "routes.a.beans=routed, routes.a.pools: A channel needs the names of its pools",
    "routes.a.beans=absent, routes.a.beans: no Channel bean is named absent",
    "routes.a.lark-url=hooks secret, routes.a.lark-url is not an HTTP",
    "routes.a.mail-to=ops@shop.example, routes.a.mail-to needs mail-from",
    "routes.a.slak-url=x, routes.a.slak-url"
  })
  void aMistakeStopsTheStartAndIsNamed(String line, String message) {
    assertThatThrownBy(() -> application.with(PREFIX + line).start(Pagers.class))
        .hasStackTraceContaining(PREFIX + message);
  }

  /** Such a pool gets the same few meters as Tomcat's. */
  @Test
  void theDashboardListsAPoolThatIsNoBean() throws IOException {
    ThreadPoolExecutor found =
        new ThreadPoolExecutor(1, 1, 0, SECONDS, new LinkedBlockingQueue<>());
    application.start().bean(PoolRegistry.class).offer("found", ControlledPool.of(found));
    List<String> meters =
        application.bean(MeterRegistry.class).getMeters().stream()
            .map(meter -> meter.getId())
            .filter(id -> "found".equals(id.getTag("name")))
            .map(id -> id.getName().replace('.', '_') + "_" + id.getBaseUnit())
            .toList();
    String dashboard = Files.readString(Path.of("..", "control", "fleet", "dashboard.json"));

    assertThat(Pattern.compile("label_values\\((\\w+)").matcher(dashboard).results())
        .map(list -> list.group(1))
        .hasSize(2)
        .isSubsetOf(meters);
    assertThat(meters)
        .contains(
            "executor_pool_size_threads", "executor_pool_max_threads", "executor_queued_tasks");
  }

  private String url() {
    return "http://127.0.0.1:" + slack.getAddress().getPort() + "/";
  }
}
