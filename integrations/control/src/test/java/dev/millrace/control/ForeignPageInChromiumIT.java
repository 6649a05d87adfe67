package dev.millrace.control;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.millrace.MillraceExecutor;
import dev.millrace.monitor.Diagnosis;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A diagnosis pauses the JVM, so another site's page must not cause one unseen. */
@Tag("integration")
class ForeignPageInChromiumIT {
  @AutoClose("quit")
  private static final Chromium browser = new Chromium();

  @AutoClose final Fixture fixture = new Fixture();
  private final AtomicInteger diagnoses = new AtomicInteger();
  private final String diagnosis;
  private final HttpServer site =
      HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);

  ForeignPageInChromiumIT() throws IOException {
    fixture.register(
        "orders",
        new MillraceExecutor(Fixture.builder("orders")) {
          @Override
          public Diagnosis diagnose() {
            diagnoses.incrementAndGet();
            return super.diagnose();
          }
        });
    diagnosis = Console.builder(fixture.registry).start().uri() + "api/pools/orders/diagnosis";
  }

  @AfterEach
  void stopTheSite() {
    site.stop(0);
  }

  @ParameterizedTest
  @CsvSource({"iframe, src", "object, data", "embed, src", "img, src", "script, src"})
  void itCannotEmbedADiagnosis(String element, String attribute) {
    // Opening a page waits until all that it embeds has loaded or failed.
    open("<%s %s='%s'></%1$s>".formatted(element, attribute, diagnosis));

    assertThat(diagnoses).hasValue(0);
  }

  @Test
  void itMayLinkToADiagnosis() {
    open("<a href='%s'>Orders</a>".formatted(diagnosis));

    browser.find("a").click();

    browser.awaitText("body", "IDLE");
    assertThat(diagnoses).hasValue(1);
  }

  private void open(String body) {
    byte[] page = ("<!doctype html>" + body).getBytes(UTF_8);
    site.createContext(
        "/",
        request -> {
          try (request) {
            request.getResponseHeaders().set("Content-Type", "text/html");
            request.sendResponseHeaders(200, page.length);
            request.getResponseBody().write(page);
          }
        });
    site.start();
    browser.open("http://127.0.0.1:" + site.getAddress().getPort() + "/");
  }
}
