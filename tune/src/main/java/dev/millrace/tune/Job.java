package dev.millrace.tune;

import java.util.concurrent.Callable;
import java.util.random.RandomGenerator;

/** The work that a pool is sized for. */
public abstract sealed class Job permits DescribedJob, UserJob {
  /** Says what it is, for people. */
  abstract String name();

  /** Says what one task takes, using no more than so long to find out. */
  abstract TaskProfile profile(Goal goal, long nanos)
      throws InterruptedException, Obstacle.FoundException;

  /** Returns the next task, which does its waiting in a call to {@code downstream}. */
  abstract Callable<?> next(RandomGenerator random, Downstream downstream);

  /** Returns a thread for its tasks. It is a daemon, since a task may never return. */
  final Thread newThread(Runnable body) {
    return newThread(body, loader());
  }

  static Thread newThread(Runnable body, ClassLoader loader) {
    Thread thread = new Thread(body, "tune");
    thread.setDaemon(true);
    thread.setContextClassLoader(loader);
    return thread;
  }

  /** Returns the loader of its tasks' classes. */
  ClassLoader loader() {
    return getClass().getClassLoader();
  }
}
