package dev.millrace.agents;

import static java.util.concurrent.TimeUnit.DAYS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import com.alibaba.ttl.TtlRunnable;
import dev.millrace.MillraceExecutor;
import dev.millrace.MillraceExecutors;
import dev.millrace.MillraceQueue;
import dev.millrace.MillraceScheduler;
import dev.millrace.PoolBuilder;
import dev.millrace.Rejections;
import dev.millrace.policy.Growth;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.function.Supplier;
import org.assertj.core.api.SoftAssertions;

/** Gives the same tasks to the JDK's pool and to each of ours, and compares who they ran as. */
@SuppressWarnings("FutureReturnValueIgnored")
final class SameContextAsJdk {
  private static final List<String> USERS = List.of("ann", "bob", "cat");

  private SameContextAsJdk() {}

  static void check(SoftAssertions checks) throws Exception {
    Map<String, Object> jdkPool =
        ofPool(() -> new ThreadPoolExecutor(1, 1, 0, SECONDS, new ArrayBlockingQueue<>(1)));
    checks.assertThat(jdkPool).containsEntry("execute a lambda", USERS);
    checks.assertThat(jdkPool).containsEntry("caller runs", List.of("bob", "bob"));
    for (var kind : pools().entrySet()) {
      checks.assertThat(ofPool(kind.getValue())).as(kind.getKey()).containsAllEntriesOf(jdkPool);
      checks.assertThat(submittedByHandler(kind.getValue())).as(kind.getKey()).isEqualTo("bob");
    }

    Map<String, Object> jdkScheduler = ofScheduler(new ScheduledThreadPoolExecutor(1));
    checks.assertThat(jdkScheduler).containsEntry("schedule a callable", USERS);
    if (System.getProperty("otel.instrumentation.executors.include") != null) {
      // The agent then ties the context to the task before any of our code runs, and unties it only
      // when one of the JDK's own futures is cancelled. The changelog says to remove the setting.
      jdkScheduler.keySet().removeIf(name -> name.endsWith("after a cancel"));
    }
    for (var kind : schedulers().entrySet()) {
      checks
          .assertThat(ofScheduler(kind.getValue()))
          .as(kind.getKey())
          .containsAllEntriesOf(jdkScheduler);
    }

    checks
        .assertThat(inHook(new HookedMillrace()))
        .as("the user in a hook")
        .isEqualTo(inHook(new HookedJdk()));
  }

  private static Map<String, Supplier<ThreadPoolExecutor>> pools() {
    return Map.of(
        "constructor",
        () -> new MillraceExecutor(1, 1, 0, SECONDS, new MillraceQueue<>(1)),
        "constructor, foreign queue",
        () -> new MillraceExecutor(1, 1, 0, SECONDS, new ArrayBlockingQueue<>(1)),
        "fixed",
        () -> MillraceExecutors.fixed("p", 1, 1),
        "single",
        () -> MillraceExecutors.single("p", 1),
        "priority",
        () -> MillraceExecutors.priority("p", 1, 1),
        "work stealing",
        () -> MillraceExecutors.workStealing("p", 1, 1),
        "every option",
        () ->
            builder()
                .growth(Growth.THREADS_FIRST)
                .expireAfter(Duration.ofHours(1))
                .label(task -> "label")
                .onFailure((label, failure) -> {})
                .build(),
        "TtlRunnable as a decorator",
        () -> builder().decorator(task -> TtlRunnable.get(task, false, true)).build());
  }

  private static Map<String, ScheduledThreadPoolExecutor> schedulers() {
    return Map.of(
        "scheduler from a constructor",
        new MillraceScheduler(1),
        "scheduler from the builder",
        MillraceScheduler.builder("s").threads(1).queueCapacity(9).label(task -> "label").build(),
        "scheduler with TtlRunnable as a decorator",
        MillraceScheduler.builder("s")
            .threads(1)
            .queueCapacity(9)
            .decorator(task -> TtlRunnable.get(task, false, true))
            .build());
  }

  private static PoolBuilder builder() {
    return MillraceExecutor.builder("p").threads(1).queueCapacity(1);
  }

  private interface Submit {
    void accept(Witness task) throws Exception;
  }

  /** Submits one object for each user in turn, so the first user starts the thread. */
  private static List<String> forEachUser(Submit submit) throws Exception {
    Witness task = new Witness();
    List<String> seen = new ArrayList<>();
    for (String user : USERS) {
      Request.of(
          user,
          () -> {
            submit.accept(task);
            return null;
          });
      seen.add(task.next());
    }
    return seen;
  }

  private static Callable<Object> call(Witness task) {
    return () -> {
      task.run();
      return null;
    };
  }

  private static Map<String, Object> ofAnyExecutor(ThreadPoolExecutor pool) throws Exception {
    Map<String, Object> seen = new LinkedHashMap<>();
    seen.put("execute a lambda", forEachUser(task -> pool.execute(task.asLambda())));
    seen.put("execute", forEachUser(pool::execute));
    seen.put("submit a lambda", forEachUser(task -> pool.submit(task.asLambda())));
    seen.put("submit", forEachUser(pool::submit));
    seen.put("submit with a result", forEachUser(task -> pool.submit(task, 1)));
    seen.put("submit a callable", forEachUser(task -> pool.submit(call(task))));
    seen.put("invokeAll", forEachUser(task -> pool.invokeAll(List.of(call(task)))));
    seen.put("invokeAny", forEachUser(task -> pool.invokeAny(List.of(call(task)))));
    seen.put("runAsync", forEachUser(task -> CompletableFuture.runAsync(task, pool)));
    seen.put(
        "wrapped by hand",
        forEachUser(task -> pool.execute(TtlRunnable.get(task.asLambda(), false, true))));
    Witness outside = new Witness();
    pool.execute(outside);
    seen.put("outside any request", outside.next());

    Witness retried = new Witness();
    Blocker blocker = new Blocker(pool);
    Request.of("ann", () -> pool.submit(retried)).cancel(false);
    pool.getQueue().clear();
    Request.of("bob", () -> pool.submit(retried));
    blocker.release();
    seen.put("submitted again after a cancel", retried.next());
    return seen;
  }

  private static Map<String, Object> ofPool(Supplier<ThreadPoolExecutor> kind) throws Exception {
    Map<String, Object> seen = ofAnyExecutor(kind.get());
    seen.put("submitted again after a refusal", afterRefusal(kind.get()));
    seen.put("caller runs", onCaller(kind.get(), new ThreadPoolExecutor.CallerRunsPolicy()));
    seen.put("our callerRuns", onCaller(kind.get(), Rejections.callerRuns()));
    seen.put("discard oldest", queuedBy(kind.get(), new ThreadPoolExecutor.DiscardOldestPolicy()));
    seen.put("our discardOldest", queuedBy(kind.get(), Rejections.discardOldest()));
    seen.put(
        "a handler that writes to the queue",
        queuedBy(
            kind.get(),
            (task, pool) -> {
              pool.getQueue().clear();
              pool.getQueue().add(task);
            }));
    return seen;
  }

  private static Blocker fill(ThreadPoolExecutor pool) throws Exception {
    Blocker blocker = Request.of("ann", () -> new Blocker(pool));
    pool.execute(() -> {});
    return blocker;
  }

  private static String afterRefusal(ThreadPoolExecutor pool) throws Exception {
    Witness task = new Witness();
    Blocker blocker = fill(pool);
    try {
      Request.executeAs("bob", pool, task);
      return "not refused";
    } catch (RejectedExecutionException expected) {
      pool.getQueue().clear();
      Request.executeAs("cat", pool, task);
      blocker.release();
      return task.next();
    }
  }

  /** Returns the task's user, and its caller's once the task has cleaned up after itself. */
  private static List<String> onCaller(ThreadPoolExecutor pool, RejectedExecutionHandler handler)
      throws Exception {
    pool.setRejectedExecutionHandler(handler);
    Witness task = new Witness();
    Blocker blocker = fill(pool);
    String caller =
        Request.of(
            "bob",
            () -> {
              pool.execute(
                  () -> {
                    task.run();
                    Request.USER.remove();
                  });
              return Request.user();
            });
    blocker.release();
    return List.of(task.next(), caller);
  }

  private static String queuedBy(ThreadPoolExecutor pool, RejectedExecutionHandler handler)
      throws Exception {
    pool.setRejectedExecutionHandler(handler);
    Witness task = new Witness();
    Blocker blocker = fill(pool);
    Request.executeAs("bob", pool, task.asLambda());
    blocker.release();
    return task.next();
  }

  /** The JDK's pools may lose the context here, and ours must not. */
  private static String submittedByHandler(Supplier<ThreadPoolExecutor> kind) throws Exception {
    ThreadPoolExecutor full = kind.get();
    ThreadPoolExecutor other = kind.get();
    Witness task = new Witness();
    Request.executeAs("ann", other, task);
    task.next();
    full.setRejectedExecutionHandler((rejected, pool) -> other.execute(task.asLambda()));
    Blocker blocker = fill(full);
    Request.executeAs("bob", full, () -> {});
    blocker.release();
    return task.next();
  }

  private static Map<String, Object> ofScheduler(ScheduledThreadPoolExecutor timers)
      throws Exception {
    Map<String, Object> seen = ofAnyExecutor(timers);
    seen.put("schedule", forEachUser(task -> timers.schedule(task, 1, MILLISECONDS)));
    seen.put(
        "schedule a lambda",
        forEachUser(task -> timers.schedule(task.asLambda(), 1, MILLISECONDS)));
    seen.put(
        "schedule a callable", forEachUser(task -> timers.schedule(call(task), 1, MILLISECONDS)));

    Witness timeOut = new Witness();
    Request.of("ann", () -> timers.schedule(timeOut, 1, DAYS)).cancel(false);
    Request.of("bob", () -> timers.schedule(timeOut, 1, MILLISECONDS));
    seen.put("scheduled again after a cancel", timeOut.next());

    Witness atRate = new Witness();
    Witness withDelay = new Witness();
    Future<?> first =
        Request.of("bob", () -> timers.scheduleAtFixedRate(atRate, 0, 1, MILLISECONDS));
    Future<?> second =
        Request.of("cat", () -> timers.scheduleWithFixedDelay(withDelay, 0, 1, MILLISECONDS));
    seen.put("periodic", List.of(atRate.next(), atRate.next(), withDelay.next(), withDelay.next()));
    first.cancel(false);
    second.cancel(false);
    return seen;
  }

  private static final Witness HOOK = new Witness();

  /** A hook runs outside the agent's wrapper, and so shows what its thread has inherited. */
  private static String inHook(ThreadPoolExecutor pool) throws Exception {
    Request.executeAs("ann", pool, () -> {});
    return HOOK.next();
  }

  private static final class HookedJdk extends ThreadPoolExecutor {
    HookedJdk() {
      super(1, 1, 0, SECONDS, new ArrayBlockingQueue<>(1));
    }

    @Override
    protected void beforeExecute(Thread thread, Runnable task) {
      HOOK.run();
    }
  }

  private static final class HookedMillrace extends MillraceExecutor {
    HookedMillrace() {
      super(1, 1, 0, SECONDS, new MillraceQueue<>(1));
    }

    @Override
    protected void beforeExecute(Thread thread, Runnable task) {
      HOOK.run();
    }
  }
}
