package dev.millrace.clients;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.MillraceExecutor;
import dev.millrace.MillraceScheduler;
import dev.millrace.examples.PoolShutdown;
import dev.millrace.examples.SpringPools;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.Writer;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.beans.factory.config.DestructionAwareBeanPostProcessor;
import org.springframework.boot.WebApplicationType;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.boot.web.servlet.ServletRegistrationBean;
import org.springframework.context.ApplicationListener;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.Lifecycle;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;
import org.springframework.context.event.ContextClosedEvent;
import org.springframework.context.support.DefaultLifecycleProcessor;
import org.springframework.scheduling.annotation.Async;
import org.springframework.scheduling.annotation.EnableAsync;
import org.springframework.scheduling.annotation.EnableScheduling;
import org.springframework.scheduling.annotation.Scheduled;

/** Closes a Spring Boot application that has tasks and requests in progress. */
@Tag("integration")
@Timeout(180)
class SpringShutdownIT {
  private static final String INTACT = "every bean is usable";
  private static final String STOPPED = "a bean was stopped";
  private static final String DESTROYED = "a bean was destroyed";
  private static final String REJECTED = "the pool rejected the task";

  private ConfigurableApplicationContext context;
  private MillraceExecutor pool;
  private BeanStates beans;
  private Thread closer;

  @AfterEach
  void stop() {
    if (context != null) {
      pool.shutdownNow();
      context.close();
    }
  }

  @ParameterizedTest(name = "lazy initialization: {0}")
  @ValueSource(booleans = {false, true})
  void runningAndQueuedTasksFinishBeforeAnyBeanIsStoppedOrDestroyed(boolean lazy) throws Exception {
    start(application(PoolShutdown.class).lazyInitialization(lazy));

    assertThat(closeDuringAsyncTasks()).containsOnly(INTACT);
    assertThat(beans.state()).isEqualTo(DESTROYED);
  }

  @Test
  void withoutTheRecipeBeansAreDestroyedWhileTasksRun() throws Exception {
    start(application());

    assertThat(closeDuringAsyncTasks()).containsOnly(DESTROYED);
  }

  @Test
  void aScheduledJobFinishesAndCanStillUseThePool() throws Exception {
    start(application(PoolShutdown.class, ScheduledJob.class));

    assertThat(closeDuringScheduledJob()).containsExactly(INTACT, INTACT);
  }

  @Test
  void withoutTheRecipeBeansAreDestroyedWhileAScheduledJobRuns() throws Exception {
    start(application(ScheduledJob.class));

    assertThat(closeDuringScheduledJob()).containsExactly(DESTROYED, REJECTED);
  }

  @Test
  void aRequestInProgressCanStillUseThePool() throws Exception {
    start(application(PoolShutdown.class, Endpoint.class).web(WebApplicationType.SERVLET));

    assertThat(closeDuringRequest()).isEqualTo(INTACT);
  }

  /** Shows why the recipe is a lifecycle bean, although a listener would be shorter. */
  @Test
  void aListenerWouldShutThePoolDownBeforeTheWebServerHasDrained() throws Exception {
    start(application(Endpoint.class).web(WebApplicationType.SERVLET));
    ApplicationListener<?> listener =
        new ApplicationListener<ContextClosedEvent>() {
          @Override
          public void onApplicationEvent(ContextClosedEvent event) {
            pool.shutdownGracefully(Duration.ofSeconds(10));
          }
        };
    context.addApplicationListener(listener);

    assertThat(closeDuringRequest()).isEqualTo(REJECTED);
  }

  @Test
  void aTaskThatOutlastsTheLimitIsInterruptedAndTheContextCloses() throws Exception {
    start(application(PoolShutdown.class));
    Gate neverOpened = new Gate();
    Future<Boolean> interrupted = pool.submit(() -> !neverOpened.pass());
    neverOpened.awaitArrival();

    beginClose();
    awaitClose();

    assertThat(interrupted.get(15, SECONDS)).isTrue();
    assertThat(beans.state()).isEqualTo(DESTROYED);
  }

  @Test
  void thePoolsSurviveAPauseAndAStop() throws Exception {
    start(application(PoolShutdown.class));

    context.pause(); // Spring's test framework pauses the contexts that it caches.
    context.restart();
    context.stop();
    context.start();

    assertThat(pool.submit(() -> "ran").get(15, SECONDS)).isEqualTo("ran");
    assertThat(context.getBean(MillraceScheduler.class).submit(() -> "ran").get(15, SECONDS))
        .isEqualTo("ran");
  }

  /** Returns the state of the beans as each task saw it. */
  private List<String> closeDuringAsyncTasks() throws Exception {
    Gate gate = new Gate();
    List<Future<String>> tasks = new ArrayList<>();
    for (int i = 0; i < pool.getCorePoolSize() + 3; i++) {
      tasks.add(context.getBean(AsyncCalls.class).call(() -> gate.pass() ? beans.state() : null));
    }
    assertThat(pool.getQueue()).hasSize(3);

    closeAndOpen(gate, MillraceExecutor.class, "shutdownGracefully");

    List<String> states = new ArrayList<>();
    for (Future<String> task : tasks) {
      states.add(task.get(15, SECONDS));
    }
    return states;
  }

  /** Returns the state of the beans as the job saw it, and as a task that it submitted did. */
  private List<String> closeDuringScheduledJob() throws Exception {
    ScheduledJob job = context.getBean(ScheduledJob.class);
    job.gate.awaitArrival();

    closeAndOpen(job.gate, MillraceScheduler.class, "shutdownGracefully");

    return job.states.get(15, SECONDS);
  }

  /** Returns the state of the beans as a task that the request submitted saw it. */
  private String closeDuringRequest() throws Exception {
    Gate gate = context.getBean(Endpoint.class).gate;
    String port = context.getEnvironment().getRequiredProperty("local.server.port");
    Future<HttpResponse<String>> response =
        HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .proxy(HttpClient.Builder.NO_PROXY)
            .build()
            .sendAsync(
                HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + "/")).build(),
                HttpResponse.BodyHandlers.ofString());
    gate.awaitArrival();

    closeAndOpen(gate, DefaultLifecycleProcessor.class, "onClose");

    return response.get(15, SECONDS).body();
  }

  /**
   * Closes the context, and opens the gate only when the close has ended or waits in the given
   * method. So a close that does not wait always wins the race with the work behind the gate.
   */
  private void closeAndOpen(Gate gate, Class<?> type, String method) throws InterruptedException {
    beginClose();
    Eventually.until(
        "the close ends or waits", () -> !closer.isAlive() || closerWaitsIn(type, method));
    gate.open();
    awaitClose();
  }

  private boolean closerWaitsIn(Class<?> type, String method) {
    StackTraceElement[] stack = closer.getStackTrace();
    return stack.length > 0
        && stack[0].getMethodName().equals("park")
        && Arrays.stream(stack)
            .filter(frame -> frame.getClassName().equals(type.getName()))
            .anyMatch(frame -> frame.getMethodName().equals(method));
  }

  private void beginClose() {
    closer = new Thread(context::close, "closer");
    closer.start();
  }

  private void awaitClose() throws InterruptedException {
    closer.join(SECONDS.toMillis(60));
    assertThat(closer.isAlive()).as("the context is still closing").isFalse();
  }

  private static SpringApplicationBuilder application(Class<?>... extraBeans) {
    return new SpringApplicationBuilder(Application.class)
        .sources(extraBeans)
        .web(WebApplicationType.NONE)
        .properties(
            "spring.main.banner-mode=off",
            "logging.level.root=error",
            "server.address=127.0.0.1",
            "server.port=0");
  }

  private void start(SpringApplicationBuilder application) {
    context = application.run();
    pool = context.getBean(MillraceExecutor.class);
    beans = context.getBean(BeanStates.class);
  }

  private static String stateSeenByATask(AsyncCalls async, BeanStates beans) {
    try {
      return async.call(beans::state).join();
    } catch (RejectedExecutionException e) {
      return REJECTED;
    }
  }

  @Configuration(proxyBeanMethods = false)
  @EnableAutoConfiguration
  @EnableAsync
  @EnableScheduling
  @Import({SpringPools.class, AsyncCalls.class, BeanStates.class})
  static class Application {}

  /**
   * Notices the first destruction of any bean, so the order of creation cannot hide one. It also
   * stands for a connection factory, which Spring stops in phase 0.
   */
  static class BeanStates implements DestructionAwareBeanPostProcessor, Lifecycle {
    private volatile boolean stopped;
    private volatile boolean destroyed;

    String state() {
      if (destroyed) {
        return DESTROYED;
      }
      return stopped ? STOPPED : INTACT;
    }

    @Override
    public void postProcessBeforeDestruction(Object bean, String name) {
      destroyed = true;
    }

    @Override
    public void start() {
      stopped = false;
    }

    @Override
    public void stop() {
      stopped = true;
    }

    @Override
    public boolean isRunning() {
      return !stopped;
    }
  }

  public static class AsyncCalls {
    @Async
    public CompletableFuture<String> call(Supplier<String> work) {
      return CompletableFuture.completedFuture(work.get());
    }
  }

  static class ScheduledJob {
    final Gate gate = new Gate();
    final CompletableFuture<List<String>> states = new CompletableFuture<>();
    private final AsyncCalls async;
    private final BeanStates beans;

    ScheduledJob(AsyncCalls async, BeanStates beans) {
      this.async = async;
      this.beans = beans;
      stateSeenByATask(async, beans); // The first call looks up the pool, in an open context.
    }

    @Scheduled(fixedDelay = 10)
    void run() {
      if (gate.pass()) {
        states.complete(List.of(beans.state(), stateSeenByATask(async, beans)));
      }
    }
  }

  @Configuration(proxyBeanMethods = false)
  static class Endpoint {
    final Gate gate = new Gate();

    @Bean
    ServletRegistrationBean<HttpServlet> servlet(AsyncCalls async, BeanStates beans) {
      return new ServletRegistrationBean<>(
          new HttpServlet() {
            private static final long serialVersionUID = 1;

            @Override
            protected void doGet(HttpServletRequest request, HttpServletResponse response)
                throws IOException {
              if (gate.pass()) {
                // Spring may stop Tomcat once this method returns, so the reply must be sent by
                // then.
                try (Writer reply = response.getWriter()) {
                  reply.write(stateSeenByATask(async, beans));
                }
              }
            }
          });
    }
  }

  /** Holds work until the test lets it continue. */
  private static final class Gate {
    private final CountDownLatch arrived = new CountDownLatch(1);
    private final CountDownLatch opened = new CountDownLatch(1);

    /** Returns true once the gate is open, or false if the thread is interrupted. */
    boolean pass() {
      arrived.countDown();
      try {
        assertThat(opened.await(120, SECONDS)).as("the gate opened").isTrue();
        return true;
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        return false;
      }
    }

    void awaitArrival() throws InterruptedException {
      assertThat(arrived.await(60, SECONDS)).as("the work started").isTrue();
    }

    void open() {
      opened.countDown();
    }
  }
}
