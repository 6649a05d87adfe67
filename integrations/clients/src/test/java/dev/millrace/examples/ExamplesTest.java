package dev.millrace.examples;

import static java.util.concurrent.TimeUnit.SECONDS;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.MillraceScheduler;
import dev.millrace.clients.Eventually;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Future;
import java.util.concurrent.Phaser;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Runs the examples in the docs. */
class ExamplesTest {
  @Test
  void theServiceGrowsForSlowCallsAndKeepsEachTenantApart() throws Exception {
    Phaser together = new Phaser(32);
    List<Future<String>> answers = new ArrayList<>();
    try (OrderService service = new OrderService()) {
      for (int order = 0; order < 32; order++) {
        OrderService.TENANT.set("tenant " + order);
        answers.add(
            service.load(
                order,
                (tenant, id) -> {
                  together.arriveAndAwaitAdvance();
                  return tenant + ", order " + id;
                }));
      }
    } finally {
      OrderService.TENANT.remove();
    }

    for (int order = 0; order < 32; order++) {
      assertThat(answers.get(order).get(15, SECONDS))
          .isEqualTo("tenant " + order + ", order " + order);
    }
  }

  @Test
  void anOverloadOfOnePoolLeavesTheOtherUntouched() throws Exception {
    CompletableFuture<String> slowReviews = new CompletableFuture<>();
    List<CompletableFuture<String>> pages = new ArrayList<>();
    try (ProductPage page = new ProductPage()) {
      for (int i = 0; i < 50; i++) {
        pages.add(page.render(() -> "price", text -> text + slowReviews.join()));
      }

      Eventually.until(
          "all but four are served", () -> pages.stream().filter(Future::isDone).count() == 46);
      slowReviews.complete(" and reviews");
    }

    assertThat(pages.stream().collect(groupingBy(CompletableFuture::join, counting())))
        .isEqualTo(Map.of("price", 46L, "price and reviews", 4L));
  }

  /** A block that follows {@code <!-- from Name -->} must be an excerpt of that class. */
  @Test
  void theDocsQuoteTheCodeThatIsTested() throws IOException {
    Pattern quote = Pattern.compile("<!-- from (\\S+) -->\\s*```java(.*?)```", Pattern.DOTALL);
    int quotes = 0;
    try (Stream<Path> docs = Files.list(Path.of("..", "..", "docs"))) {
      for (Path doc : docs.filter(each -> each.toString().endsWith(".md")).toList()) {
        for (MatchResult block : quote.matcher(Files.readString(doc)).results().toList()) {
          Path source = Path.of("src/test/java/dev/millrace", block.group(1) + ".java");
          assertThat(Files.readString(source))
              .as("%s", doc)
              .containsIgnoringWhitespaces(block.group(2));
          quotes++;
        }
      }
    }
    assertThat(quotes).isGreaterThanOrEqualTo(3);
  }

  @Test
  void theJavadocQuotesTheMdcRecipeThatIsTested() throws IOException {
    Path decorators = Path.of("../../impl/src/main/java/dev/millrace/policy/Decorators.java");
    Matcher block =
        Pattern.compile("<pre>\\{@code(.*?)}</pre>", Pattern.DOTALL)
            .matcher(Files.readString(decorators).replaceAll("(?m)^ *\\*", ""));

    assertThat(block.find()).isTrue();
    assertThat(Path.of("src/test/java/dev/millrace/examples/MdcDecorator.java"))
        .content()
        .containsIgnoringWhitespaces(block.group(1));
  }

  @Test
  void theCleanUpOutlivesAFailure() {
    Map<String, Instant> sessions =
        new ConcurrentHashMap<>(Map.of("old", Instant.EPOCH, "new", Instant.MAX));
    AtomicInteger calls = new AtomicInteger();
    Queue<Throwable> logged = new ConcurrentLinkedQueue<>();
    Runnable dropExpired =
        () -> {
          if (calls.incrementAndGet() == 1) {
            throw new IllegalStateException("The store is down");
          }
          sessions.values().removeIf(Instant.now()::isAfter);
        };

    MillraceScheduler scheduler = Janitor.start(dropExpired, 1, logged::add);
    Eventually.until("the old session is gone", () -> !sessions.containsKey("old"));

    assertThat(scheduler.shutdownGracefully(Duration.ofSeconds(15)).terminated()).isTrue();
    assertThat(sessions).containsOnlyKeys("new");
    assertThat(logged).hasSize(1);
  }
}
