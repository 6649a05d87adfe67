package office;

import static java.util.concurrent.TimeUnit.MINUTES;
import static office.Office.fact;

import com.alibaba.ttl.TransmittableThreadLocal;
import io.micrometer.tracing.Span;
import io.micrometer.tracing.Tracer;
import io.opentelemetry.api.GlobalOpenTelemetry;
import io.opentelemetry.context.Scope;
import java.net.CookieManager;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.security.Principal;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Consumer;
import java.util.function.Function;
import org.slf4j.MDC;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.core.task.AsyncTaskExecutor;
import org.springframework.scheduling.TaskScheduler;
import org.springframework.scheduling.annotation.Async;
import org.springframework.scheduling.concurrent.ThreadPoolTaskExecutor;
import org.springframework.security.authentication.TestingAuthenticationToken;
import org.springframework.security.config.Customizer;
import org.springframework.security.config.annotation.web.builders.HttpSecurity;
import org.springframework.security.core.Authentication;
import org.springframework.security.core.context.SecurityContextHolder;
import org.springframework.security.core.userdetails.User;
import org.springframework.security.core.userdetails.UserDetailsService;
import org.springframework.security.web.SecurityFilterChain;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

/** Who each task runs as, when Alice and then Bob submit it from a request. */
@RestController
class Identity {
  private static final ThreadLocal<String> TRANSMITTED = new TransmittableThreadLocal<>();
  private static final Duration SOON = Duration.ofMillis(5);

  private final Map<String, String> ownersOfTraces = new ConcurrentHashMap<>();
  private final CompletableFuture<String> prices = new CompletableFuture<>();
  private final AsyncTaskExecutor executor;
  private final TaskScheduler scheduler;
  private final Tracer tracer;
  private final Jobs jobs;
  private volatile Future<String> alicesStage;

  static class Jobs {
    @Async
    public void run(Runnable task) {
      task.run();
    }

    @Async
    public CompletableFuture<Void> runForResult(Runnable task) {
      task.run();
      return CompletableFuture.completedFuture(null);
    }
  }

  static class Security {
    @Bean
    SecurityFilterChain chain(HttpSecurity http) throws Exception {
      return http.csrf(csrf -> csrf.disable())
          .formLogin(Customizer.withDefaults())
          .authorizeHttpRequests(requests -> requests.anyRequest().authenticated())
          .build();
    }

    @Bean
    UserDetailsService users() {
      return name -> User.withUsername(name).password("{noop}secret").roles("USER").build();
    }
  }

  Identity(ConfigurableApplicationContext context, Tracer tracer, Jobs jobs) {
    this.executor = Office.executorOf(context);
    this.scheduler = context.getBean(TaskScheduler.class);
    this.tracer = tracer;
    this.jobs = jobs;
  }

  /** With one thread in each pool, Bob's tasks always get a thread that Alice has used. */
  static void observe() throws Exception {
    ConfigurableApplicationContext context =
        Office.start(
            List.of(Identity.class, Jobs.class, Security.class),
            "spring.main.web-application-type=servlet",
            "server.address=127.0.0.1",
            "server.port=0",
            Office.EXECUTION + "pool.core-size=1",
            Office.EXECUTION + "pool.keep-alive=1h");
    fact("set-up, the starter", context.containsBean("millracePoolRegistry"));
    if (Office.executorOf(context) instanceof ThreadPoolTaskExecutor pool) {
      fact("set-up, the pool", pool.getThreadPoolExecutor().getClass().getName());
    }
    URI server =
        URI.create("http://127.0.0.1:" + context.getEnvironment().getProperty("local.server.port"));
    for (String user : List.of("alice", "bob")) {
      HttpClient browser =
          HttpClient.newBuilder()
              .proxy(HttpClient.Builder.NO_PROXY)
              .cookieHandler(new CookieManager())
              .build();
      browser.send(
          HttpRequest.newBuilder(server.resolve("/login"))
              .header("Content-Type", "application/x-www-form-urlencoded")
              .POST(HttpRequest.BodyPublishers.ofString("password=secret&username=" + user))
              .build(),
          HttpResponse.BodyHandlers.discarding());
      for (String path : List.of("/tasks", "/callable", "/export", "/session")) {
        HttpRequest request = HttpRequest.newBuilder(server.resolve(path)).build();
        fact(
            user + ", " + path, browser.send(request, HttpResponse.BodyHandlers.ofString()).body());
      }
    }
    context.close();
  }

  @GetMapping("/tasks")
  String tasks(Principal principal) throws Exception {
    String user = principal.getName();
    io.opentelemetry.api.trace.Span span =
        GlobalOpenTelemetry.getTracer("office").spanBuilder("request").setNoParent().startSpan();
    if (span.getSpanContext().isValid()) {
      ownersOfTraces.put(span.getSpanContext().getTraceId(), user);
    }
    ownersOfTraces.put(tracer.currentSpan().context().traceId(), user);
    MDC.put("user", user);
    TRANSMITTED.set(user);
    try (Scope scope = span.makeCurrent()) {
      submitInEveryWay(user);
      return seen();
    } finally {
      MDC.remove("user");
      TRANSMITTED.remove();
    }
  }

  private void submitInEveryWay(String user) throws Exception {
    once(user + ", @Async", jobs::run);
    once(user + ", @Async with a result", jobs::runForResult);
    once(user + ", execute", executor::execute);
    once(user + ", submit", executor::submit);
    once(user + ", runAsync", task -> CompletableFuture.runAsync(task, executor));
    once(user + ", a task's task", task -> executor.execute(() -> executor.execute(task)));
    once(user + ", the scheduler's execute", ((Executor) scheduler)::execute);
    once(user + ", a timer", task -> scheduler.schedule(task, Instant.now().plus(SOON)));
    twice(user + ", a fixed rate", task -> scheduler.scheduleAtFixedRate(task, SOON));
    twice(user + ", a fixed delay", task -> scheduler.scheduleWithFixedDelay(task, SOON));
    twice(user + ", a trigger", task -> scheduler.schedule(task, last -> Instant.now().plus(SOON)));
    if (alicesStage == null) {
      alicesStage = prices.thenApplyAsync(price -> seen(), executor);
    } else {
      prices.complete("loaded");
      fact("alice's stage that bob releases", alicesStage.get(1, MINUTES));
    }
  }

  @GetMapping("/callable")
  Callable<String> callable() {
    return () -> "user=" + signedIn();
  }

  @GetMapping("/export")
  String export() throws Exception {
    jobs.runForResult(
            () -> {
              SecurityContextHolder.getContext()
                  .setAuthentication(new TestingAuthenticationToken("system", "", "ROLE_ADMIN"));
              SecurityContextHolder.clearContext();
            })
        .get(1, MINUTES);
    return "done";
  }

  @GetMapping("/session")
  String session(Principal principal) {
    return principal.getName();
  }

  private void once(String name, Consumer<Runnable> submitting) throws Exception {
    CompletableFuture<String> run = new CompletableFuture<>();
    submitting.accept(() -> run.complete(seen()));
    fact(name, run.get(1, MINUTES));
  }

  private void twice(String name, Function<Runnable, Future<?>> scheduling) throws Exception {
    BlockingQueue<String> runs = new LinkedBlockingQueue<>();
    Future<?> task = scheduling.apply(() -> runs.add(seen()));
    fact(name, runs.poll(1, MINUTES) + ", then " + runs.poll(1, MINUTES));
    task.cancel(false);
  }

  private String seen() {
    Span span = tracer.currentSpan();
    return "user=%s mdc=%s trace=%s ttl=%s otel=%s"
        .formatted(
            signedIn(),
            MDC.get("user"),
            span == null ? null : ownersOfTraces.get(span.context().traceId()),
            TRANSMITTED.get(),
            ownersOfTraces.get(
                io.opentelemetry.api.trace.Span.current().getSpanContext().getTraceId()));
  }

  private static String signedIn() {
    Authentication authentication = SecurityContextHolder.getContext().getAuthentication();
    return authentication == null ? null : authentication.getName();
  }
}
