package dev.millrace.clients;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import com.alibaba.ttl.TransmittableThreadLocal;
import com.alibaba.ttl.TtlRunnable;
import dev.millrace.MillraceExecutor;
import dev.millrace.Rejections;
import dev.millrace.examples.MdcDecorator;
import dev.millrace.policy.Decorators;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.slf4j.MDC;

/** The ready-made decorators, with the libraries that services keep their context in. */
class ContextLibrariesTest {
  private static final TransmittableThreadLocal<String> USER = new TransmittableThreadLocal<>();

  static Stream<Arguments> libraries() {
    Consumer<String> putInMdc = user -> MDC.put("user", user);
    Supplier<String> getFromMdc = () -> MDC.get("user");
    Consumer<String> put = USER::set;
    Supplier<String> get = USER::get;
    UnaryOperator<Runnable> transmitting = task -> TtlRunnable.get(task, false, true);
    return Stream.of(
        Arguments.of("MDC", MdcDecorator.create(), putInMdc, getFromMdc),
        Arguments.of("TTL, by name", Decorators.carrying(USER), put, get),
        Arguments.of("TTL, by its own wrapper", transmitting, put, get));
  }

  @AfterEach
  void forget() {
    MDC.clear();
    USER.remove();
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("libraries")
  void eachTaskSeesItsOwnSubmittersContext(
      String name, UnaryOperator<Runnable> decorator, Consumer<String> put, Supplier<String> get)
      throws Exception {
    MillraceExecutor pool =
        MillraceExecutor.builder("context")
            .threads(1, 1)
            .queueCapacity(0)
            .decorator(decorator)
            .rejection(Rejections.callerRuns())
            .build();
    try {
      for (String user : List.of("first", "second")) {
        put.accept(user);
        assertThat(pool.submit(get::get).get(15, SECONDS)).isEqualTo(user);
      }
      forget();
      assertThat(pool.submit(get::get).get(15, SECONDS)).isNull();

      Future<?> unused = pool.submit(() -> new CountDownLatch(1).await(15, SECONDS));
      put.accept("caller");
      pool.execute(() -> put.accept("changed by a task that the caller ran"));
      assertThat(get.get()).isEqualTo("caller");
    } finally {
      pool.shutdownNow();
    }
  }
}
