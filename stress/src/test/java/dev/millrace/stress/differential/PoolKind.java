package dev.millrace.stress.differential;

import static java.util.concurrent.TimeUnit.HOURS;

import dev.millrace.MillraceExecutor;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;

/** The two pools, each with its hooks passed to the test. */
enum PoolKind {
  JDK,
  MILLRACE;

  interface Hooks {
    void before(Runnable task);

    void after(Runnable task, Throwable failure);

    void ended();
  }

  ThreadPoolExecutor create(
      int core, int max, BlockingQueue<Runnable> queue, ThreadFactory factory, Hooks hooks) {
    return switch (this) {
      case JDK ->
          new ThreadPoolExecutor(core, max, 1, HOURS, queue, factory) {
            @Override
            protected void beforeExecute(Thread thread, Runnable task) {
              hooks.before(task);
            }

            @Override
            protected void afterExecute(Runnable task, Throwable failure) {
              hooks.after(task, failure);
            }

            @Override
            protected void terminated() {
              hooks.ended();
            }
          };
      case MILLRACE ->
          new MillraceExecutor(core, max, 1, HOURS, queue, factory) {
            @Override
            protected void beforeExecute(Thread thread, Runnable task) {
              hooks.before(task);
            }

            @Override
            protected void afterExecute(Runnable task, Throwable failure) {
              hooks.after(task, failure);
            }

            @Override
            protected void terminated() {
              hooks.ended();
            }
          };
    };
  }
}
