package dev.millrace.engine.rejection;

import dev.millrace.engine.Engine;
import dev.millrace.engine.PoolConfig;
import dev.millrace.engine.bound.Answer;
import dev.millrace.engine.bound.Bound;
import dev.millrace.engine.bound.WeightLimit;
import dev.millrace.policy.DropReason;
import dev.millrace.queue.Key;
import dev.millrace.task.Job;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A rejection by one of Millrace's pools or schedulers, where a retry goes straight to admission.
 */
final class OwnRejection extends Rejection {
  /**
   * How often the JDK's policy tries for one task. It tries for as long as its stack lasts, which
   * is less.
   */
  private static final int MOST_JDK_TRIES = 10_000;

  private final Engine engine;
  private final Bound bound;
  private final PoolDescription description;
  private final Runnable entry;
  private Answer answer;
  private boolean wouldFit;

  OwnRejection(
      ThreadPoolExecutor pool,
      Engine engine,
      PoolDescription description,
      Runnable entry,
      Answer answer) {
    super(engine.jobs().of(entry), pool);
    this.engine = engine;
    this.description = description;
    this.bound = engine.bound();
    this.entry = entry;
    this.answer = answer;
  }

  /**
   * Stands in for the JDK's {@code DiscardOldestPolicy}, which drops queued tasks until the new one
   * gets in. That would be all of them while the workers hang, and everything above the new bound
   * after a shrink.
   *
   * @param answersCallers see {@link PoolConfig}
   */
  void discardOldestForJdk(boolean answersCallers) {
    for (int tries = 0; !pool.isShutdown() && !bound.isOverfull(); tries++) {
      if (tries == MOST_JDK_TRIES || !bound.wouldPassLimitsWithout(1, entry)) {
        throw noPlaceToTake();
      }
      boolean queues = bound.capacity() > 0; // A direct hand-off can only be tried again.
      if (queues && answersCallers) {
        discardOldest();
        return;
      }
      Job oldest = queues ? evicted(pollOldest()) : null;
      if (oldest != null) {
        engine.jobs().answer(oldest, DropReason.DISCARDED, /* always= */ false);
      }
      if (retry()) {
        return;
      }
    }
    engine.tasksRemoved();
    discardForJdk(answersCallers);
  }

  /** Stands in for the JDK's {@code DiscardPolicy}. */
  void discardForJdk(boolean answersCallers) {
    if (answersCallers || job.caller() == Job.Caller.TOLD) {
      discard();
    }
  }

  RejectedExecutionException noPlaceToTake() {
    return exception("; its handler finds no queued task whose place it can take");
  }

  @Override
  boolean isReady() {
    return job.key() == null && engine.jobs().isReady(job);
  }

  @Override
  String describePool() {
    return description.get();
  }

  @Override
  Answer answer() {
    return answer;
  }

  @Override
  String reason() {
    if (answer != Answer.FULL) {
      return answer.reason();
    }
    if (engine.queue().holdsTimers()) {
      return "it has reached its limit of pending timers";
    }
    return bound.capacity() == 0 ? "no thread is idle, and it can start no more" : answer.reason();
  }

  @Override
  boolean retry() {
    answer = engine.admission().admit(entry);
    return answer.isAccepted();
  }

  @Override
  Answer retryFor(long nanos) throws InterruptedException {
    Answer last = engine.admission().admit(entry, nanos);
    answer = last.forbidsWaiting() ? answer : last;
    return last;
  }

  @Override
  @Nullable Job evictOldest() {
    return bound.couldMakeRoomFor(entry, /* ahead= */ true) && wouldFitWithout(this::oldestFirst)
        ? evicted(bound.removeOldestFor(entry, answer, this::mayEvict))
        : null;
  }

  @Override
  @Nullable Job evictLessUrgent() {
    return bound.couldMakeRoomFor(entry, /* ahead= */ false) && wouldFitWithout(this::lessUrgent)
        ? evicted(bound.queue().pollLastBehind(entry, this::mayEvict))
        : null;
  }

  @Override
  int evictionsForWeight() {
    return bound.weight() == null ? 0 : bound.queue().size();
  }

  /** No task is dropped for one that would still be too heavy. One look is enough. */
  private boolean wouldFitWithout(Supplier<Stream<Runnable>> victims) {
    WeightLimit weight = bound.weight();
    if (weight != null && !wouldFit) {
      wouldFit = weight.wouldFitWithout(victims.get(), job);
    }
    return weight == null || wouldFit;
  }

  private Stream<Runnable> oldestFirst() {
    Stream<Runnable> queued = bound.queue().glance();
    Key key = bound.queue().waitsBehindOwnKey(entry) ? job.key() : null;
    return queued
        .filter(other -> key == null || key.equals(((Job) other).key()))
        .takeWhile(this::mayEvict);
  }

  /** Evictions go from the back, and stop at a task that must stay. */
  private Stream<Runnable> lessUrgent() {
    return bound
        .queue()
        .glanceFromBack()
        .takeWhile(other -> ((Job) other).priority() < job.priority() && mayEvict(other));
  }

  private @Nullable Runnable pollOldest() {
    return job.key() == null
        ? bound.queue().poll()
        : bound.removeOldestFor(entry, answer, other -> true);
  }

  private boolean mayEvict(Runnable queued) {
    Job other = engine.jobs().of(queued);
    return mayDrop(other) && engine.jobs().isReady(other);
  }

  private @Nullable Job evicted(@Nullable Runnable queued) {
    if (queued == null) {
      return null;
    }
    bound.removed(queued);
    return engine.jobs().of(queued);
  }
}
