package dev.millrace.tune;

import com.google.errorprone.annotations.FormatMethod;
import dev.millrace.tune.Assessment.Verdict;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Judges a user's current pool. Its trials say whether it meets the goal, and the model says why.
 *
 * @param recommended the limits that were confirmed, if any were
 */
record Assessor(QueueingModel model, Sizing pool, @Nullable Sizing recommended) {
  /** Threads or a queue up to this multiple of what is needed do little harm. */
  private static final int TOLERANCE = 2;

  static Assessment of(Tuning tuning, CurrentTrials current) {
    TaskProfile task = tuning.task;
    Trial stated = current.stated();
    if (task == null || stated == null) {
      return new Assessment(
          Verdict.UNKNOWN,
          "Your current pool was not tried: "
              + (task == null
                  ? "no pool can help a task that misses the goal alone."
                  : "a trial of it does not fit in the budget, or in this JVM."));
    }
    Recommendation choice = tuning.recommendation;
    return new Assessor(
            new QueueingModel(tuning.goal, task),
            current.sizing(),
            choice == null ? null : choice.sizing())
        .assess(stated, current.withHeadroom());
  }

  private Assessment assess(Trial stated, @Nullable Trial withHeadroom) {
    if (stated.isVoid()) {
      return new Assessment(
          Verdict.UNKNOWN,
          "Your current pool could not be judged: the load generator could not keep its rate.");
    }
    if (!stated.met()) {
      return new Assessment(
          Verdict.MISSES_GOAL, "Your current pool misses the goal: " + cause(stated) + ".");
    }
    if (withHeadroom == null || withHeadroom.isVoid()) {
      return excess(
          "meets the goal",
          new Assessment(
              Verdict.UNKNOWN,
              "Your current pool meets the goal, but its headroom was not measured."));
    }
    if (!withHeadroom.met()) {
      return new Assessment(
          Verdict.NO_HEADROOM,
          format(
              "Your current pool meets the goal, but not with headroom, at %s: %s.",
              Units.perSecond(withHeadroom.rate()), cause(withHeadroom)));
    }
    String meets = "meets the goal" + (model.goal().headroom() > 1 ? " with headroom" : "");
    return excess(
        meets,
        new Assessment(
            Verdict.RIGHT,
            "Your current pool is right: it "
                + meets
                + ", and neither its threads nor its queue are far more than that needs."));
  }

  /** Says what a pool that meets the goal has too much of, if anything. */
  private Assessment excess(String meets, Assessment otherwise) {
    String threads = excessThreads();
    String queue = excessQueue();
    String opening = "Your current pool " + meets + ", but ";
    if (threads != null) {
      return new Assessment(
          Verdict.TOO_MANY_THREADS,
          opening + threads + (queue == null ? "" : "; and " + queue) + ".");
    }
    return queue == null
        ? otherwise
        : new Assessment(Verdict.QUEUE_TOO_LONG, opening + queue + ".");
  }

  private @Nullable String excessThreads() {
    int threads = pool.reachableThreads();
    int useful = model.threadsToFillDownstream();
    if (threads > useful) {
      return format(
          "%d of its %d threads could only queue for the downstream limit",
          threads - useful, threads);
    }
    if (threads > model.goal().maxThreads()) {
      return format(
          "its %d threads are over the thread limit of %d", threads, model.goal().maxThreads());
    }
    if (recommended != null && pool.coreThreads() > TOLERANCE * recommended.maxThreads()) {
      return format(
          "it keeps %d threads where %d would do", pool.coreThreads(), recommended.maxThreads());
    }
    return null;
  }

  private @Nullable String excessQueue() {
    String harm = ", so an overload would make every task late";
    if (pool.isUnbounded()) {
      return "its queue has no bound" + harm;
    }
    int threads = pool.reachableThreads();
    double nanos = 1e9 * pool.queueCapacity() / model.saturationRate(threads);
    return pool.queueCapacity() > TOLERANCE * model.queueBound(threads)
        ? "its queue holds " + Units.time(nanos) + " of work" + harm
        : null;
  }

  /** Says why a trial missed the goal. What no pool could mend comes first. */
  private String cause(Trial miss) {
    Goal goal = model.goal();
    double rate = goal.leastRate(miss.plan().traffic());
    if (miss.isTooMany(miss.failed())) {
      return Units.percent(miss.share(miss.failed())) + " of its tasks failed";
    }
    if (model.task().p99Nanos() >= goal.p99Nanos()) {
      return "the task alone takes too long, in any pool";
    }
    if (model.downstream().filter(limit -> limit.saturationRate() <= rate).isPresent()) {
      return "the downstream limit lets too few tasks through, whatever the threads";
    }
    if (model.saturationRate(Integer.MAX_VALUE) <= rate) {
      return "there are too few cores, whatever the threads";
    }
    return causeInThePool(miss, rate);
  }

  private String causeInThePool(Trial miss, double rate) {
    Traffic traffic = miss.plan().traffic();
    int needed = recommended == null ? model.estimate(traffic) : recommended.maxThreads();
    int threads = pool.threadsWithBacklog(rate * model.goal().p99Nanos() / 1e9);
    if (threads < needed && threads < pool.maxThreads()) {
      return pool.isUnbounded()
          ? format(
              "it never grows beyond %s, since a queue without a bound is never full",
              Units.threads(threads))
          : format(
              "it grows beyond %s only once %,d tasks wait, and by then they are late",
              Units.threads(threads), pool.queueCapacity());
    }
    if (threads < model.floor(traffic)) {
      return format(
          "it has %s, and the load needs %.1f just to keep up",
          Units.threads(threads), model.threadsBusyAt(rate));
    }
    if (2 * miss.rejected() > miss.missed()
        && pool.queueCapacity() < model.queueBound(threads) / TOLERANCE) {
      return format(
          "its queue of %,d is too short, and turns away tasks that had time to wait",
          pool.queueCapacity());
    }
    if (threads < needed) {
      return format("with %s, tasks wait too long when arrivals bunch", Units.threads(threads));
    }
    if (recommended == null) {
      return "no size that was tried is known to meet it";
    }
    return threads > needed && !model.gainsFromMoreThan(threads - 1)
        ? format(
            "its %d threads compete for the cores or downstream, where %d would do",
            threads, needed)
        : "it has threads enough, so the machine or the task may be unsteady";
  }

  @FormatMethod
  private static String format(String format, Object... arguments) {
    return String.format(Locale.ROOT, format, arguments);
  }
}
