package dev.millrace.bench.contender;

import dev.millrace.MillraceExecutor;
import dev.millrace.PoolBuilder;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Semaphore;
import java.util.function.Function;

/** Ways to give each task a virtual thread, and to limit how many run at once. */
final class VirtualPools {
  static final List<Contender> ALL =
      List.of(
          entry(
              "millrace-virtual", Role.SUBJECT, "virtualThreads()", spec -> builder(spec).build()),
          entry(
              "millrace-virtual-shed",
              Role.CONTROL,
              "The same with a shedLoad that refuses nothing",
              spec -> builder(spec).shedLoad(Duration.ofDays(1)).build()),
          entry(
              "virtual-semaphore",
              Role.BASELINE,
              "A virtual thread for each task, which waits for a permit",
              VirtualPools::permitInside,
              Ability.BOUND),
          entry(
              "virtual-throttled",
              Role.PEER,
              "The submitter waits for the permit, and then starts the thread",
              VirtualPools::permitFirst,
              Ability.QUEUE,
              Ability.BOUND,
              Ability.ASYNC));

  private VirtualPools() {}

  private static PoolBuilder builder(PoolSpec spec) {
    return MillraceExecutor.builder("measured")
        .threads(spec.workers())
        .queueCapacity(spec.bound())
        .virtualThreads();
  }

  private static ExecutorService permitInside(PoolSpec spec) {
    Semaphore permits = new Semaphore(spec.workers());
    return new GuardedExecutor(VirtualThreads.start()) {
      @Override
      public void execute(Runnable task) {
        pool()
            .execute(
                () -> {
                  permits.acquireUninterruptibly();
                  runAndRelease(task, permits);
                });
      }
    };
  }

  private static ExecutorService permitFirst(PoolSpec spec) {
    Semaphore permits = new Semaphore(spec.workers());
    return new GuardedExecutor(VirtualThreads.start()) {
      @Override
      public void execute(Runnable task) {
        permits.acquireUninterruptibly();
        pool().execute(() -> runAndRelease(task, permits));
      }
    };
  }

  private static void runAndRelease(Runnable task, Semaphore permits) {
    try {
      task.run();
    } finally {
      permits.release();
    }
  }

  private static Contender entry(
      String id,
      Role role,
      String about,
      Function<PoolSpec, ExecutorService> factory,
      Ability... lacks) {
    return new Contender(
        id, Family.VIRTUAL, role, about, BuiltIns.setOf(lacks), VirtualThreads.FIRST_JAVA, factory);
  }
}
