package dev.millrace;

import dev.millrace.support.Ranked;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.DelayQueue;
import java.util.concurrent.Executors;
import java.util.concurrent.FutureTask;
import java.util.concurrent.RunnableFuture;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** The pools under test. The JDK's is there to check the tests. */
enum PoolKind {
  JDK(ThreadPoolExecutor.class) {
    @Override
    ThreadPoolExecutor create(int core, int max, BlockingQueue<Runnable> queue, Hooks hooks) {
      return new ThreadPoolExecutor(core, max, 1, TimeUnit.HOURS, queue) {
        @Override
        public void execute(Runnable task) {
          hooks.execute.accept(task);
          super.execute(task);
        }

        @Override
        protected <T> RunnableFuture<T> newTaskFor(Callable<T> body) {
          return fit(super.newTaskFor(body), body, queue, hooks);
        }

        @Override
        protected <T> RunnableFuture<T> newTaskFor(Runnable body, T result) {
          return fit(
              super.newTaskFor(body, result), Executors.callable(body, result), queue, hooks);
        }

        @Override
        protected void beforeExecute(Thread thread, Runnable task) {
          hooks.beforeExecute.accept(thread, task);
        }

        @Override
        protected void afterExecute(Runnable task, Throwable failure) {
          hooks.afterExecute.accept(task, failure);
        }

        @Override
        protected void terminated() {
          hooks.terminated.run();
        }
      };
    }
  },
  MILLRACE(MillraceExecutor.class) {
    @Override
    ThreadPoolExecutor create(int core, int max, BlockingQueue<Runnable> queue, Hooks hooks) {
      return new MillraceExecutor(core, max, 1, TimeUnit.HOURS, queue) {
        @Override
        public void execute(Runnable task) {
          hooks.execute.accept(task);
          super.execute(task);
        }

        @Override
        protected <T> RunnableFuture<T> newTaskFor(Callable<T> body) {
          return fit(super.newTaskFor(body), body, queue, hooks);
        }

        @Override
        protected <T> RunnableFuture<T> newTaskFor(Runnable body, T result) {
          return fit(
              super.newTaskFor(body, result), Executors.callable(body, result), queue, hooks);
        }

        @Override
        protected void beforeExecute(Thread thread, Runnable task) {
          hooks.beforeExecute.accept(thread, task);
        }

        @Override
        protected void afterExecute(Runnable task, Throwable failure) {
          hooks.afterExecute.accept(task, failure);
        }

        @Override
        protected void terminated() {
          hooks.terminated.run();
        }
      };
    }
  };

  final Class<? extends ThreadPoolExecutor> type;

  PoolKind(Class<? extends ThreadPoolExecutor> type) {
    this.type = type;
  }

  /** Returns a subclass that calls the hooks, with a keep-alive that no test outlasts. */
  abstract ThreadPoolExecutor create(int core, int max, BlockingQueue<Runnable> queue, Hooks hooks);

  /** Keeps the pool's own future unless its queue is one that would refuse it. */
  private static <T> RunnableFuture<T> fit(
      RunnableFuture<T> own, Callable<T> body, BlockingQueue<?> queue, Hooks hooks) {
    RunnableFuture<T> future = queue instanceof DelayQueue ? new DueFuture<>(body) : own;
    hooks.newTaskFor.accept(future);
    return future;
  }

  private static final class DueFuture<T> extends FutureTask<T> implements Ranked {
    private final long rank = Ranked.next();

    DueFuture(Callable<T> body) {
      super(body);
    }

    @Override
    public long rank() {
      return rank;
    }
  }
}
