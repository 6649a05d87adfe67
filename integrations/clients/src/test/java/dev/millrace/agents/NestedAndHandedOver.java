package dev.millrace.agents;

import static java.util.concurrent.TimeUnit.SECONDS;

import dev.millrace.MillraceExecutor;
import dev.millrace.MillraceExecutors;
import dev.millrace.MillraceQueue;
import dev.millrace.MillraceScheduler;
import dev.millrace.Rejections;
import dev.millrace.policy.Prioritized;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Delayed;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.RunnableScheduledFuture;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.assertj.core.api.SoftAssertions;

/** Context and features survive hand-overs, refusals, nested submits and subclasses. */
@SuppressWarnings("FutureReturnValueIgnored")
final class NestedAndHandedOver {
  private NestedAndHandedOver() {}

  /** Must run before any other check, since it begins in a JVM that has not yet seen a request. */
  static void check(SoftAssertions checks) throws Exception {
    queueTakenBeforeTheFirstRequest(checks);
    for (Supplier<ThreadPoolExecutor> kind :
        List.<Supplier<ThreadPoolExecutor>>of(
            () -> new MillraceExecutor(1, 1, 0, SECONDS, new MillraceQueue<>(1)),
            () -> MillraceExecutors.fixed("p", 1, 1))) {
      checks
          .assertThat(afterNestedRefusal(kind))
          .as("refused inside caller-runs, and submitted again")
          .isEqualTo(afterNestedRefusal(NestedAndHandedOver::jdkPool));
      checks
          .assertThat(afterRefusedOffer(kind.get()))
          .as("refused by the queue, and submitted again")
          .isEqualTo(afterRefusedOffer(jdkPool()));
    }
    checks
        .assertThat(usersOfOwnTimers(new OwnTimersMillrace()))
        .as("decorateTask runs the task that it is given")
        .isEqualTo(usersOfOwnTimers(new OwnTimersJdk()));
    Request.of(
        "ann",
        () -> {
          handOver(checks, "fixed", MillraceExecutors.fixed("p", 1, 1));
          handOver(checks, "priority", MillraceExecutors.priority("p", 1, 1));
          lambdasWithAPriority(checks);
          return null;
        });
  }

  private static ThreadPoolExecutor jdkPool() {
    return new ThreadPoolExecutor(1, 1, 0, SECONDS, new ArrayBlockingQueue<>(1));
  }

  private static Blocker fill(ThreadPoolExecutor pool) {
    Blocker blocker = new Blocker(pool);
    pool.execute(() -> {});
    return blocker;
  }

  private static void queueTakenBeforeTheFirstRequest(SoftAssertions checks) throws Exception {
    ThreadPoolExecutor pool = MillraceExecutors.fixed("p", 1, 1);
    BlockingQueue<Runnable> queue = pool.getQueue();
    Blocker blocker = new Blocker(pool);
    Witness task = new Witness();

    Future<?> future = Request.of("ann", () -> pool.submit(task));
    checks
        .assertThat(queue)
        .as("a future in a queue that was got early")
        .containsExactly((Runnable) future);
    future.cancel(false);
    queue.clear();
    Request.executeAs("bob", pool, task.asLambda());
    checks.assertThat(queue).as("a lambda in a queue that was got early").hasSize(1);
    blocker.release();
    checks.assertThat(task.next()).isEqualTo("bob");
  }

  private static String afterNestedRefusal(Supplier<ThreadPoolExecutor> kind) throws Exception {
    ThreadPoolExecutor outer = kind.get();
    ThreadPoolExecutor inner = kind.get();
    outer.setRejectedExecutionHandler(new ThreadPoolExecutor.CallerRunsPolicy());
    Blocker outerBlocker = fill(outer);
    Blocker innerBlocker = fill(inner);
    Witness task = new Witness();
    try {
      Request.executeAs("bob", outer, () -> inner.execute(task));
      return "not refused";
    } catch (RejectedExecutionException expected) {
      inner.getQueue().clear();
      Request.executeAs("cat", inner, task);
    } finally {
      outerBlocker.release();
      innerBlocker.release();
    }
    return task.next();
  }

  private static String afterRefusedOffer(ThreadPoolExecutor pool) throws Exception {
    Blocker blocker = fill(pool);
    Witness task = new Witness();
    boolean accepted = Request.of("bob", () -> pool.getQueue().offer(task));
    pool.getQueue().clear();
    Request.executeAs("cat", pool, task);
    blocker.release();
    return accepted ? "not refused" : task.next();
  }

  private static void handOver(SoftAssertions checks, String kind, MillraceExecutor full)
      throws Exception {
    MillraceExecutor other = MillraceExecutors.priority("other", 1, 9);
    full.setRejectedExecutionHandler(Rejections.handOverTo(other));
    Blocker fullBlocker = fill(full);
    Blocker otherBlocker = new Blocker(other);

    Runnable removed = () -> {};
    full.execute(removed);
    checks.assertThat(other.remove(removed)).as(kind + ": remove after a hand-over").isTrue();
    other.getQueue().clear();

    full.submit(() -> 1).cancel(false);
    other.purge();
    checks.assertThat(other.getQueue()).as(kind + ": purge after a hand-over").isEmpty();
    other.getQueue().clear();

    List<Integer> order = new CopyOnWriteArrayList<>();
    CompletableFuture<String> label = new CompletableFuture<>();
    for (int priority : List.of(1, 3, 2)) {
      full.execute(Prioritized.runnable(priority, () -> order.add(priority)));
    }
    full.execute(() -> label.complete(other.running().get(0).label()));
    otherBlocker.release();

    checks
        .assertThat(label.get(30, SECONDS))
        .as(kind + ": label after a hand-over")
        .isEqualTo("lambda in " + NestedAndHandedOver.class.getName());
    checks.assertThat(order).as(kind + ": order after a hand-over").containsExactly(3, 2, 1);
    fullBlocker.release();
  }

  private interface Urgent extends Runnable, Prioritized {
    @Override
    default int priority() {
      return 9;
    }
  }

  private static void lambdasWithAPriority(SoftAssertions checks) throws Exception {
    MillraceExecutor pool = MillraceExecutors.priority("p", 1, 9);
    List<String> order = new CopyOnWriteArrayList<>();
    Blocker blocker = new Blocker(pool);
    Future<?> routine = pool.submit(() -> order.add("routine"));
    Future<?> urgent = pool.submit((Urgent) () -> order.add("urgent"));
    blocker.release();
    routine.get(30, SECONDS);
    urgent.get(30, SECONDS);

    checks.assertThat(order).as("a lambda with a priority").containsExactly("urgent", "routine");
  }

  private static List<String> usersOfOwnTimers(ScheduledThreadPoolExecutor timers)
      throws Exception {
    List<String> seen = new ArrayList<>();
    for (String user : List.of("ann", "bob")) {
      Witness task = new Witness();
      Request.of(user, () -> timers.schedule(task.asLambda(), 0, SECONDS));
      seen.add(task.next());
    }
    return seen;
  }

  /** A future of the user's own, which takes only its time from the scheduler's. */
  private static final class OwnTimer<V> extends FutureTask<V>
      implements RunnableScheduledFuture<V> {
    private final Delayed time;

    OwnTimer(Runnable task, Delayed time) {
      super(task, null);
      this.time = time;
    }

    @Override
    public boolean isPeriodic() {
      return false;
    }

    @Override
    public long getDelay(TimeUnit unit) {
      return time.getDelay(unit);
    }

    @Override
    public int compareTo(Delayed other) {
      return time.compareTo(other);
    }
  }

  private static final class OwnTimersJdk extends ScheduledThreadPoolExecutor {
    OwnTimersJdk() {
      super(1);
    }

    @Override
    protected <V> RunnableScheduledFuture<V> decorateTask(
        Runnable task, RunnableScheduledFuture<V> timer) {
      return new OwnTimer<>(task, timer);
    }
  }

  private static final class OwnTimersMillrace extends MillraceScheduler {
    OwnTimersMillrace() {
      super(1);
    }

    @Override
    protected <V> RunnableScheduledFuture<V> decorateTask(
        Runnable task, RunnableScheduledFuture<V> timer) {
      return new OwnTimer<>(task, timer);
    }
  }
}
