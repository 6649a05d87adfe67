package dev.millrace.spring;

import static dev.millrace.spring.Application.until;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.control.PoolRegistry;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.Semaphore;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.springframework.boot.WebApplicationType;
import org.springframework.context.annotation.Bean;
import org.springframework.core.annotation.Order;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.scheduling.annotation.Async;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.server.WebExceptionHandler;
import reactor.core.publisher.Mono;

/** Real requests, to MVC on Jetty and to WebFlux. */
@Tag("slow")
class WebTest {
  @AutoClose
  final Application application =
      new Application()
          .with(
              "server.address=127.0.0.1",
              "server.port=0",
              "server.shutdown=immediate",
              "millrace.pools.orders.max-threads=1",
              "millrace.pools.orders.queue-capacity=1",
              "management.endpoints.web.exposure.include=millrace",
              "management.endpoint.millrace.access=unrestricted");

  private final HttpClient http =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  static class Checkout {
    @Async("orders")
    public CompletableFuture<String> charge() {
      return CompletableFuture.completedFuture("charged");
    }
  }

  @RestController
  static class Orders {
    final Semaphore release = new Semaphore(0);
    private final Checkout checkout;

    Orders(Checkout checkout) {
      this.checkout = checkout;
    }

    @GetMapping("/order")
    CompletableFuture<String> order() {
      return checkout.charge();
    }

    @GetMapping("/broken")
    String broken() {
      throw new IllegalStateException("broken");
    }

    @GetMapping("/hold")
    String hold() {
      release.acquireUninterruptibly();
      return "done";
    }
  }

  @org.springframework.web.bind.annotation.RestControllerAdvice
  static class OwnHandler {
    @ExceptionHandler(RejectedExecutionException.class)
    ResponseEntity<String> busy() {
      return ResponseEntity.status(429).build();
    }
  }

  static class OwnReactiveHandler {
    @Bean
    @Order(-1)
    WebExceptionHandler busy() {
      return (exchange, failure) -> {
        exchange.getResponse().setStatusCode(HttpStatus.TOO_MANY_REQUESTS);
        return failure instanceof RejectedExecutionException ? Mono.empty() : Mono.error(failure);
      };
    }
  }

  private void start(WebApplicationType web, Class<?>... more) {
    application.web = web;
    application.start(
        Stream.concat(Stream.of(Checkout.class, Orders.class), Stream.of(more))
            .toArray(Class<?>[]::new));
  }

  private CompletableFuture<HttpResponse<String>> send(String path, String json) {
    String port = application.context.getEnvironment().getProperty("local.server.port");
    HttpRequest.Builder request =
        HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + path));
    if (!json.isEmpty()) {
      request
          .header("Content-Type", "application/json")
          .POST(HttpRequest.BodyPublishers.ofString(json));
    }
    return http.sendAsync(request.build(), HttpResponse.BodyHandlers.ofString());
  }

  private String answerTo(String path) {
    HttpResponse<String> answer = send(path, "").join();
    return answer.statusCode()
        + answer.headers().firstValue("Retry-After").map(" in "::concat).orElse("");
  }

  private String answerWhenFull() {
    Semaphore release = Application.block(application.pool("orders"));
    application.pool("orders").execute(() -> {});
    try {
      return answerTo("/order");
    } finally {
      release.release();
    }
  }

  @ParameterizedTest
  @CsvSource({
    "SERVLET, 1500ms, 503 in 2",
    "REACTIVE, 1500ms, 503 in 2",
    "SERVLET, '', 500",
    "REACTIVE, off, 500"
  })
  void onePropertyMakesARejectionA503(WebApplicationType web, String time, String answer) {
    application.with("millrace.retry-after=" + time);
    start(web);

    assertThat(answerTo("/order")).isEqualTo("200");
    assertThat(answerTo("/broken")).isEqualTo("500");
    assertThat(answerWhenFull()).isEqualTo(answer);
  }

  @ParameterizedTest
  @EnumSource(names = {"SERVLET", "REACTIVE"})
  void andAnExpiryToo(WebApplicationType web) {
    application.with("millrace.retry-after=1s", "millrace.pools.orders.expire-after=50ms");
    start(web);
    Semaphore release = Application.block(application.pool("orders"));

    String answer = answerTo("/order");
    release.release();

    assertThat(answer).isEqualTo("503 in 1");
  }

  @ParameterizedTest
  @CsvSource({
    "SERVLET, dev.millrace.spring.WebTest$OwnHandler",
    "REACTIVE, dev.millrace.spring.WebTest$OwnHandler",
    "REACTIVE, dev.millrace.spring.WebTest$OwnReactiveHandler"
  })
  void theApplicationsHandlerComesFirst(WebApplicationType web, Class<?> handler) {
    application.with("millrace.retry-after=1s");
    start(web, handler);

    assertThat(answerWhenFull()).isEqualTo("429");
  }

  @ParameterizedTest
  @EnumSource(names = {"SERVLET", "REACTIVE"})
  void theEndpointRefusesAMisspeltKeyAndSaysWhenAMaximumChangesNothing(WebApplicationType web) {
    start(web);
    String pool = "/actuator/millrace/orders";

    HttpResponse<String> misspelt = send(pool, "{\"queueCapacity\": 9, \"maxThread\": 8}").join();
    assertThat(misspelt.statusCode()).isEqualTo(400);
    assertThat(misspelt.body()).contains("maxThread\\\" is no key", "maxThreads");
    assertThat(send(pool, "{\"max-threads\": 8}").join().body()).contains("Write maxThreads");
    assertThat(application.limits("orders").queueCapacity()).isEqualTo(1);

    assertThat(send(pool, "{\"queueCapacity\": 9, \"maxThreads\": 8}").join().body())
        .contains("changes nothing until 9 tasks wait");
  }

  @Test
  void jettyJoinsAndAChangeTakesEffectUnderLoad() {
    application.with(
        "server.jetty.threads.min=6",
        "server.jetty.threads.max=6",
        "server.jetty.threads.acceptors=1",
        "server.jetty.threads.selectors=1");
    start(WebApplicationType.SERVLET);
    Semaphore release = application.bean(Orders.class).release;
    List<CompletableFuture<HttpResponse<String>>> answers =
        Stream.generate(() -> send("/hold", "")).limit(12).toList();
    until("it is full", () -> release.getQueueLength() >= 3);
    assertThat(release.getQueueLength()).isLessThan(6);

    application
        .bean(PoolRegistry.class)
        .change("test", Map.of("jetty.coreThreads", "20", "jetty.maxThreads", "20"));

    until("all run", () -> release.getQueueLength() == 12);
    release.release(12);
    assertThat(answers).map(answer -> answer.join().statusCode()).containsOnly(200);
  }
}
