package dev.millrace.agents;

import static java.util.concurrent.TimeUnit.SECONDS;

import dev.millrace.ManagedPool;
import dev.millrace.MillraceExecutor;
import dev.millrace.MillraceExecutors;
import dev.millrace.MillraceQueue;
import dev.millrace.MillraceScheduler;
import dev.millrace.Rejections;
import dev.millrace.policy.Prioritized;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.PriorityBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.assertj.core.api.SoftAssertions;

/** What looks at a task still finds it, though an agent has wrapped it. */
@SuppressWarnings("FutureReturnValueIgnored")
final class FeaturesStillWork {
  private static final String LAMBDA = "lambda in " + FeaturesStillWork.class.getName();

  private final SoftAssertions checks;

  private FeaturesStillWork(SoftAssertions checks) {
    this.checks = checks;
  }

  static void check(SoftAssertions checks) throws Exception {
    Request.of(
        "ann",
        () -> {
          new FeaturesStillWork(checks).checkAll();
          return null;
        });
  }

  private void checkAll() throws Exception {
    Map<String, Supplier<MillraceExecutor>> pools =
        Map.of(
            "constructor", () -> new MillraceExecutor(1, 1, 0, SECONDS, new MillraceQueue<>(2)),
            "foreign queue",
                () -> new MillraceExecutor(1, 1, 0, SECONDS, new ArrayBlockingQueue<>(2)),
            "fixed", () -> MillraceExecutors.fixed("p", 1, 2),
            "priority", () -> MillraceExecutors.priority("p", 1, 2));
    for (var kind : pools.entrySet()) {
      labels(kind.getKey(), kind.getValue().get());
      removeAndPurge(kind.getKey(), kind.getValue().get());
      droppedFuturesEnd(kind.getKey(), kind.getValue().get());
    }
    labels("scheduler", new MillraceScheduler(1));
    labelFunctionAndFailures();
    priorities();
    comparableTasks();
    buildersHideTheWrapper();
    expiry();
    invokeAllOnAFullScheduler();
    handedBackTasksKeepTheirContext();
  }

  private <P extends ExecutorService & ManagedPool> void labels(String kind, P pool)
      throws Exception {
    for (Consumer<Runnable> submit : List.<Consumer<Runnable>>of(pool::execute, pool::submit)) {
      CompletableFuture<String> label = new CompletableFuture<>();
      submit.accept(() -> label.complete(pool.running().get(0).label()));
      checks.assertThat(label.get(30, SECONDS)).as(kind).isEqualTo(LAMBDA);
    }
    checks.assertThat(pool.submit(() -> pool.running().get(0).label()).get()).isEqualTo(LAMBDA);
  }

  private void removeAndPurge(String kind, MillraceExecutor pool) {
    Blocker blocker = new Blocker(pool);
    for (Runnable task : List.of(new Witness(), new Witness().asLambda())) {
      pool.execute(task);
      checks.assertThat(pool.remove(new Witness())).as(kind + ": remove another").isFalse();
      checks.assertThat(pool.remove(task)).as(kind + ": remove").isTrue();
    }
    checks.assertThat(pool.remove((Runnable) pool.submit(() -> 1))).as(kind).isTrue();
    pool.submit(() -> 1).cancel(false);
    pool.purge();
    checks.assertThat(pool.getQueue()).as(kind + ": purge").isEmpty();
    blocker.release();
  }

  private void droppedFuturesEnd(String kind, MillraceExecutor pool) {
    Blocker blocker = new Blocker(pool);
    Future<?> oldest = pool.submit(() -> 1);
    Future<?> unstarted = pool.submit(() -> 2);
    pool.setRejectedExecutionHandler(Rejections.discard());
    checks.assertThat(pool.submit(() -> 3).isCancelled()).as(kind + ": discard").isTrue();
    checks
        .assertThatThrownBy(() -> pool.invokeAny(List.of(() -> 4), 30, SECONDS))
        .as(kind + ": invokeAny")
        .isInstanceOf(ExecutionException.class);
    pool.setRejectedExecutionHandler(Rejections.discardOldest());
    pool.submit(() -> 5);
    checks.assertThat(oldest.isCancelled()).as(kind + ": discardOldest").isTrue();
    pool.shutdownGracefully(Duration.ZERO);
    checks.assertThat(unstarted.isCancelled()).as(kind + ": shutdownGracefully").isTrue();
    blocker.release();
  }

  private void labelFunctionAndFailures() throws Exception {
    List<Object> labelled = new CopyOnWriteArrayList<>();
    CompletableFuture<String> heard = new CompletableFuture<>();
    MillraceExecutor pool =
        MillraceExecutor.builder("p")
            .threads(1)
            .queueCapacity(2)
            .label(task -> labelled.add(task) ? "mail" : "")
            .onFailure((label, failure) -> heard.complete(label + " of " + Request.user()))
            .build();
    Runnable executed = () -> {};
    Callable<Object> submitted =
        () -> {
          throw new IllegalStateException("planted");
        };

    pool.execute(executed);
    pool.submit(submitted);

    checks.assertThat(labelled).containsExactly(executed, submitted);
    checks.assertThat(heard.get(30, SECONDS)).isEqualTo("mail of ann");
  }

  private void priorities() throws Exception {
    MillraceExecutor pool = MillraceExecutors.priority("p", 1, 9);
    List<Integer> order = new CopyOnWriteArrayList<>();
    Blocker blocker = new Blocker(pool);
    Future<?> last = pool.submit(Prioritized.runnable(1, () -> order.add(1)));
    pool.execute(Prioritized.runnable(3, () -> order.add(3)));
    pool.submit(Prioritized.callable(2, () -> order.add(2)));
    blocker.release();
    last.get(30, SECONDS);

    checks.assertThat(order).containsExactly(3, 2, 1);
  }

  private record Ranked(int rank, List<Integer> order) implements Runnable, Comparable<Ranked> {
    @Override
    public void run() {
      order.add(rank);
    }

    @Override
    public int compareTo(Ranked other) {
      return Integer.compare(rank, other.rank);
    }
  }

  private void comparableTasks() throws Exception {
    ThreadPoolExecutor pool = new MillraceExecutor(1, 1, 0, SECONDS, new PriorityBlockingQueue<>());
    List<Integer> order = new CopyOnWriteArrayList<>();
    Blocker blocker = new Blocker(pool);
    List.of(3, 1, 2).forEach(rank -> pool.execute(new Ranked(rank, order)));
    blocker.release();
    pool.shutdown();
    pool.awaitTermination(30, SECONDS);

    checks.assertThat(order).containsExactly(1, 2, 3);
  }

  private void buildersHideTheWrapper() {
    for (MillraceExecutor pool :
        List.of(MillraceExecutors.fixed("p", 1, 2), MillraceExecutors.priority("p", 1, 2))) {
      Blocker blocker = new Blocker(pool);
      List<Runnable> rejected = new CopyOnWriteArrayList<>();
      pool.setRejectedExecutionHandler((task, self) -> rejected.add(task));
      Runnable queued = new Witness();
      Runnable future = (Runnable) pool.submit(() -> 1);
      pool.execute(queued);
      pool.execute(queued);

      checks.assertThat(rejected).containsExactly(queued);
      checks.assertThat(pool.getQueue()).containsExactly(future, queued);
      checks.assertThat(pool.shutdownNow()).containsExactly(future, queued);
      blocker.release();
    }
  }

  private void expiry() {
    MillraceExecutor pool =
        MillraceExecutor.builder("p")
            .threads(1)
            .queueCapacity(2)
            .expireAfter(Duration.ofHours(1))
            .build();
    Blocker blocker = new Blocker(pool);
    pool.resize(limits -> limits.withExpireAfter(Duration.ofMillis(10)));

    checks
        .assertThatThrownBy(() -> pool.submit(() -> 1).get(30, SECONDS))
        .isInstanceOf(CancellationException.class);
    blocker.release();
  }

  private void invokeAllOnAFullScheduler() {
    MillraceScheduler timers =
        MillraceScheduler.builder("s")
            .threads(1)
            .queueCapacity(1)
            .rejection(Rejections.discard())
            .build();
    timers.schedule(() -> {}, 1_000, SECONDS);

    checks
        .assertThatThrownBy(() -> timers.invokeAny(List.of(() -> 1), 30, SECONDS))
        .isInstanceOf(ExecutionException.class);
  }

  /** As the JDK's pool does, which is why these are the agent's wrappers. */
  private void handedBackTasksKeepTheirContext() throws Exception {
    ThreadPoolExecutor pool = new MillraceExecutor(1, 1, 0, SECONDS, new MillraceQueue<>(2));
    Witness task = new Witness();
    Blocker blocker = new Blocker(pool);
    pool.execute(task.asLambda());
    Runnable unstarted = pool.shutdownNow().get(0);
    blocker.release();

    Thread other = new Thread(null, unstarted, "other", 0, /* inheritThreadLocals= */ false);
    other.start();

    checks.assertThat(task.next()).isEqualTo("ann");
  }
}
