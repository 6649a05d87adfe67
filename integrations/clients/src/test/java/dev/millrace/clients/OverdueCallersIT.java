package dev.millrace.clients;

import static com.google.common.util.concurrent.MoreExecutors.listeningDecorator;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MINUTES;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Named.named;

import com.google.common.util.concurrent.Futures;
import com.google.common.util.concurrent.MoreExecutors;
import com.sun.net.httpserver.HttpServer;
import dev.millrace.MillraceExecutor;
import io.github.resilience4j.timelimiter.TimeLimiter;
import io.grpc.CallOptions;
import io.grpc.ManagedChannel;
import io.grpc.MethodDescriptor;
import io.grpc.Server;
import io.grpc.ServerServiceDefinition;
import io.grpc.inprocess.InProcessChannelBuilder;
import io.grpc.inprocess.InProcessServerBuilder;
import io.grpc.stub.ClientCalls;
import io.grpc.stub.ServerCalls;
import io.micrometer.core.instrument.binder.jvm.ExecutorServiceMetrics;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import kotlinx.coroutines.CoroutineStart;
import kotlinx.coroutines.ExecutorsKt;
import kotlinx.coroutines.GlobalScope;
import kotlinx.coroutines.future.FutureKt;
import okhttp3.Call;
import okhttp3.Callback;
import okhttp3.ConnectionPool;
import okhttp3.Dispatcher;
import okhttp3.HttpUrl;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.Response;
import okhttp3.internal.concurrent.TaskRunner;
import okhttp3.internal.connection.ConnectionListener;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.springframework.security.concurrent.DelegatingSecurityContextExecutor;
import org.springframework.security.concurrent.DelegatingSecurityContextExecutorService;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Scheduler;
import reactor.core.scheduler.Schedulers;

/**
 * Libraries hand a pool tasks whose callers wait where the pool cannot see them. If such a task
 * expired, its caller would wait for ever, so it must run however late it is.
 */
@Tag("integration")
class OverdueCallersIT {
  private static final Duration PATIENCE = Duration.ofSeconds(15);

  private final MillraceExecutor pool =
      MillraceExecutor.builder("overdue")
          .threads(1, 1)
          .queueCapacity(100)
          .expireAfter(Duration.ofMillis(50))
          .build();

  /** What stops the servers and threads of a test, the last one started first. */
  private final Deque<Executable> cleanUp = new ArrayDeque<>();

  /** Asks through a library, without waiting. The right answer is {@link #answerTo}. */
  private interface Caller {
    Future<String> ask(String question);
  }

  /** Sets a library up on a pool. */
  private interface Library {
    Caller on(ExecutorService pool, Deque<Executable> cleanUp) throws IOException;
  }

  @AfterEach
  void stop() {
    cleanUp.addLast(() -> stop(pool));
    Assertions.assertAll(cleanUp);
  }

  private static void stop(ExecutorService executor) throws InterruptedException {
    executor.shutdownNow();
    assertThat(executor.awaitTermination(PATIENCE.toSeconds(), SECONDS)).isTrue();
  }

  static Stream<Named<Library>> libraries() {
    return Stream.of(
            reactor("fromExecutorService", Schedulers::fromExecutorService),
            reactor("fromExecutor", Schedulers::fromExecutor),
            reactor("fromExecutor, trampolining", pool -> Schedulers.fromExecutor(pool, true)),
            reactor(
                "over Guava's listening decorator",
                pool -> Schedulers.fromExecutorService(listeningDecorator(pool))),
            Stream.of(
                library("Kotlin's coroutines", (pool, cleanUp) -> coroutines(pool)),
                library(
                    "gRPC, the server's executor",
                    (pool, cleanUp) -> grpc(pool, MoreExecutors.directExecutor(), cleanUp)),
                library(
                    "gRPC, the channel's executor",
                    (pool, cleanUp) -> grpc(MoreExecutors.directExecutor(), pool, cleanUp)),
                library("OkHttp's dispatcher", OverdueCallersIT::okHttp),
                executing("Guava's sequential executor", MoreExecutors::newSequentialExecutor),
                library(
                    "Guava's listening decorator, transform",
                    (pool, cleanUp) -> transforming(listeningDecorator(pool))),
                submitting("Guava's listening decorator", MoreExecutors::listeningDecorator),
                executing("Spring Security's executor", DelegatingSecurityContextExecutor::new)),
            passingFuturesThrough().map(each -> executing(each.getName(), each.getPayload())),
            passingFuturesThrough().map(each -> submitting(each.getName(), each.getPayload())))
        .flatMap(Function.identity());
  }

  /** The wrappers whose {@code submit} returns the pool's own future. */
  static Stream<Named<UnaryOperator<ExecutorService>>> passingFuturesThrough() {
    return Stream.of(
        named(
            "Micrometer's monitor",
            pool -> ExecutorServiceMetrics.monitor(new SimpleMeterRegistry(), pool, "overdue")),
        named("Spring Security's service", DelegatingSecurityContextExecutorService::new));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("libraries")
  void callerGetsItsAnswerAfterAStall(Library library) throws Exception {
    Caller caller = library.on(pool, cleanUp);
    // A first call may take another path, such as one that connects.
    assertAnswered(caller.ask("before"), "before");

    long late = pool.stats().late();
    Future<String> overdue =
        whileStalled(
            () -> {
              long submitted = pool.stats().submitted();
              Future<String> answer = caller.ask("during");
              Eventually.until("the task is queued", () -> pool.stats().submitted() > submitted);
              // The probe is younger, so the sweep that drops it has passed the caller's task.
              assertExpires(pool.submit(() -> "probe"));
              return answer;
            });

    Assertions.assertAll(
        () -> assertAnswered(overdue, "during"),
        () -> assertAnswered(caller.ask("after"), "after"));
    assertThat(pool.stats().late()).isGreaterThan(late);
    assertThat(pool.stats().expired()).as("only the probe expired").isEqualTo(1);
  }

  @Test
  void resilience4jsTimeOutFreesThePlaceOfACompletableTask() throws Exception {
    pool.resize(limits -> limits.withExpireAfter(null).withQueueCapacity(1));
    ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
    cleanUp.push(() -> stop(timer));
    TimeLimiter limiter = TimeLimiter.of(Duration.ofMillis(10));
    AtomicBoolean ran = new AtomicBoolean();

    whileStalled(
        () -> {
          for (int call = 0; call < 3; call++) {
            CompletionStage<Boolean> limited =
                limiter.executeCompletionStage(
                    timer, () -> pool.submitCompletable(() -> ran.getAndSet(true)));
            assertThatThrownBy(
                    () -> limited.toCompletableFuture().get(PATIENCE.toSeconds(), SECONDS))
                .hasCauseInstanceOf(TimeoutException.class);
          }
          return null;
        });

    letQueuedTasksRun();
    assertThat(ran).isFalse();
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("passingFuturesThrough")
  void callerInGetIsReleasedWhileTheWorkerHangs(UnaryOperator<ExecutorService> wrapper)
      throws Exception {
    ExecutorService wrapped = wrapper.apply(pool);
    AtomicBoolean ran = new AtomicBoolean();

    whileStalled(
        () -> {
          assertExpires(wrapped.submit(() -> ran.getAndSet(true)));
          assertExpires(wrapped.submit(() -> ran.set(true)));
          return null;
        });

    assertAnswered(wrapped.submit(() -> answerTo("after")), "after");
    assertThat(ran).isFalse();
    assertThat(pool.stats().expired()).isEqualTo(2);
  }

  /** Holds the only worker from before the action starts until it has ended. */
  private <T> T whileStalled(Callable<T> action) throws Exception {
    CountDownLatch held = new CountDownLatch(1);
    CompletableFuture<Boolean> release = new CompletableFuture<>();
    Future<Boolean> stall =
        CompletableFuture.supplyAsync(
            () -> {
              held.countDown();
              return release.join();
            },
            pool);
    try {
      assertThat(held.await(PATIENCE.toSeconds(), SECONDS)).as("the worker is held").isTrue();
      return action.call();
    } finally {
      release.complete(true);
      stall.get(PATIENCE.toSeconds(), SECONDS);
    }
  }

  private static void assertExpires(Future<?> future) {
    assertThatThrownBy(() -> future.get(PATIENCE.toSeconds(), SECONDS))
        .isInstanceOf(CancellationException.class);
  }

  private void assertAnswered(Future<String> answer, String question) throws Exception {
    // Looking at the pool's own future while its task is queued would allow the task to expire.
    letQueuedTasksRun();
    assertThat(answer)
        .as("the answer to \"%s\"", question)
        .succeedsWithin(PATIENCE)
        .isEqualTo(answerTo(question));
    letQueuedTasksRun();
  }

  /** A stage of a {@code CompletableFuture} never expires. */
  private void letQueuedTasksRun() throws Exception {
    CompletableFuture.runAsync(() -> {}, pool).get(PATIENCE.toSeconds(), SECONDS);
  }

  private static String answerTo(String question) {
    return "answer to " + question;
  }

  private static Named<Library> library(String name, Library library) {
    return named(name, library);
  }

  private static Named<Library> executing(
      String name, Function<ExecutorService, ? extends Executor> wrapper) {
    return library(
        name + ", execute",
        (pool, cleanUp) -> {
          Executor wrapped = wrapper.apply(pool);
          return question -> CompletableFuture.supplyAsync(() -> answerTo(question), wrapped);
        });
  }

  private static Named<Library> submitting(String name, UnaryOperator<ExecutorService> wrapper) {
    return library(
        name + ", submit",
        (pool, cleanUp) -> {
          ExecutorService wrapped = wrapper.apply(pool);
          return question -> wrapped.submit(() -> answerTo(question));
        });
  }

  /** The first case schedules on the scheduler itself, and the second on one of its workers. */
  private static Stream<Named<Library>> reactor(
      String name, Function<ExecutorService, Scheduler> factory) {
    return Stream.of(
        library(
            "Reactor's subscribeOn, " + name,
            (pool, cleanUp) -> {
              Scheduler scheduler = factory.apply(pool);
              return question ->
                  Mono.fromCallable(() -> answerTo(question)).subscribeOn(scheduler).toFuture();
            }),
        library(
            "Reactor's publishOn, " + name,
            (pool, cleanUp) -> {
              Scheduler scheduler = factory.apply(pool);
              // Without hide(), Reactor turns publishOn of a constant into subscribeOn.
              return question ->
                  Flux.just(question)
                      .hide()
                      .publishOn(scheduler)
                      .map(OverdueCallersIT::answerTo)
                      .single()
                      .toFuture();
            }));
  }

  private static Caller transforming(Executor executor) {
    return question ->
        Futures.transform(Futures.immediateFuture(question), OverdueCallersIT::answerTo, executor);
  }

  private static Caller coroutines(ExecutorService pool) {
    var dispatcher = ExecutorsKt.from(pool);
    return question ->
        FutureKt.future(
            GlobalScope.INSTANCE,
            dispatcher,
            CoroutineStart.DEFAULT,
            (scope, continuation) -> answerTo(question));
  }

  private static Caller grpc(Executor ofServer, Executor ofChannel, Deque<Executable> cleanUp)
      throws IOException {
    MethodDescriptor<String, String> method =
        MethodDescriptor.newBuilder(new Text(), new Text())
            .setType(MethodDescriptor.MethodType.UNARY)
            .setFullMethodName("Answers/Ask")
            .build();
    ServerCalls.UnaryMethod<String, String> handler =
        (question, answers) -> {
          answers.onNext(answerTo(question));
          answers.onCompleted();
        };
    // gRPC's shared timer thread would outlive the test.
    ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
    cleanUp.push(() -> stop(timer));

    String name = InProcessServerBuilder.generateName();
    Server server =
        InProcessServerBuilder.forName(name)
            .executor(ofServer)
            .scheduledExecutorService(timer)
            .addService(
                ServerServiceDefinition.builder("Answers")
                    .addMethod(method, ServerCalls.asyncUnaryCall(handler))
                    .build())
            .build()
            .start();
    cleanUp.push(
        () ->
            assertThat(server.shutdownNow().awaitTermination(PATIENCE.toSeconds(), SECONDS))
                .isTrue());
    ManagedChannel channel =
        InProcessChannelBuilder.forName(name)
            .executor(ofChannel)
            .offloadExecutor(timer)
            .scheduledExecutorService(timer)
            .build();
    cleanUp.push(
        () ->
            assertThat(channel.shutdownNow().awaitTermination(PATIENCE.toSeconds(), SECONDS))
                .isTrue());
    return question ->
        ClientCalls.futureUnaryCall(channel.newCall(method, CallOptions.DEFAULT), question);
  }

  private static final class Text implements MethodDescriptor.Marshaller<String> {
    @Override
    public InputStream stream(String text) {
      return new ByteArrayInputStream(text.getBytes(UTF_8));
    }

    @Override
    public String parse(InputStream stream) {
      try {
        return new String(stream.readAllBytes(), UTF_8);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  private static Caller okHttp(ExecutorService pool, Deque<Executable> cleanUp) throws IOException {
    InetAddress loopback = InetAddress.getLoopbackAddress();
    HttpServer server = HttpServer.create(new InetSocketAddress(loopback, 0), 0);
    server.createContext(
        "/",
        exchange -> {
          try (exchange) {
            byte[] body = answerTo(exchange.getRequestURI().getQuery()).getBytes(UTF_8);
            exchange.sendResponseHeaders(200, body.length);
            exchange.getResponseBody().write(body);
          }
        });
    server.start();
    cleanUp.push(() -> server.stop(0));

    Dispatcher dispatcher = new Dispatcher(pool);
    // A lost call keeps its place in the dispatcher, so with one place it blocks every later call.
    dispatcher.setMaxRequestsPerHost(1);
    // OkHttp's shared threads stay for a minute. Time-outs and fast fallback would start them, and
    // so would a connection pool without a task runner of its own, which only internal API gives.
    TaskRunner.RealBackend backend = new TaskRunner.RealBackend(Executors.defaultThreadFactory());
    cleanUp.push(() -> stop(backend.getExecutor()));
    ConnectionPool connections =
        new ConnectionPool(
            0,
            1,
            MINUTES,
            new TaskRunner(backend, TaskRunner.Companion.getLogger()),
            ConnectionListener.Companion.getNONE());
    OkHttpClient client =
        new OkHttpClient.Builder()
            .dispatcher(dispatcher)
            .connectionPool(connections)
            .proxy(Proxy.NO_PROXY)
            .fastFallback(false)
            .readTimeout(Duration.ZERO)
            .writeTimeout(Duration.ZERO)
            .build();
    HttpUrl url =
        new HttpUrl.Builder()
            .scheme("http")
            .host(loopback.getHostAddress())
            .port(server.getAddress().getPort())
            .build();
    return question -> {
      Body body = new Body();
      client
          .newCall(new Request.Builder().url(url.newBuilder().query(question).build()).build())
          .enqueue(body);
      return body.text;
    };
  }

  private static final class Body implements Callback {
    final CompletableFuture<String> text = new CompletableFuture<>();

    @Override
    public void onResponse(Call call, Response response) {
      try (response) {
        text.complete(response.body().string());
      } catch (IOException e) {
        text.completeExceptionally(e);
      }
    }

    @Override
    public void onFailure(Call call, IOException failure) {
      text.completeExceptionally(failure);
    }
  }
}
