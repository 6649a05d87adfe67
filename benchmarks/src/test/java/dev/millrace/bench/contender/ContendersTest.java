package dev.millrace.bench.contender;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

@Timeout(30)
class ContendersTest {
  private final List<Thread> threads = new CopyOnWriteArrayList<>();

  static Stream<String> ids() {
    return Contenders.all().stream().map(Contender::id);
  }

  @ParameterizedTest
  @MethodSource("ids")
  void runsEachTaskOnce(String id) throws InterruptedException {
    AtomicIntegerArray runs = new AtomicIntegerArray(20_000);
    ExecutorService pool = start(id, 3, runs.length());
    assertThat(threads).as("prestarted").hasSize(3).allMatch(Thread::isAlive);

    IntStream.range(0, runs.length())
        .parallel()
        .forEach(i -> pool.execute(() -> runs.incrementAndGet(i)));
    pool.shutdown();

    assertThat(pool.awaitTermination(20, TimeUnit.SECONDS)).isTrue();
    assertThat(IntStream.range(0, runs.length()).map(runs::get).toArray()).containsOnly(1);
    assertThat(threads).hasSize(3);
    assertThatThrownBy(() -> pool.execute(() -> {})).isInstanceOf(RejectedExecutionException.class);
  }

  @ParameterizedTest
  @MethodSource("ids")
  void holdsExactlyTheBoundAndHandsItBackOnShutdownNow(String id) throws Exception {
    ExecutorService pool = start(id, 1, 2);
    CountDownLatch running = new CountDownLatch(1);
    Future<Boolean> blocker =
        pool.submit(
            () -> {
              running.countDown();
              return new CountDownLatch(1).await(20, TimeUnit.SECONDS);
            });
    running.await();
    Runnable waiting = () -> {};
    pool.execute(waiting);
    pool.execute(waiting);

    assertThatThrownBy(() -> pool.execute(waiting)).isInstanceOf(RejectedExecutionException.class);
    assertThat(pool.awaitTermination(1, TimeUnit.MILLISECONDS)).isFalse();
    assertThat(pool.shutdownNow()).containsExactly(waiting, waiting);
    assertThatThrownBy(blocker::get).hasCauseInstanceOf(InterruptedException.class);
    assertThat(pool.awaitTermination(20, TimeUnit.SECONDS)).isTrue();
    assertThat(pool.isShutdown()).isTrue();
    assertThat(pool.isTerminated()).isTrue();
  }

  private ExecutorService start(String id, int workers, int bound) {
    ThreadFactory recording =
        worker -> {
          Thread thread = new Thread(worker);
          threads.add(thread);
          return thread;
        };
    return Contenders.named(id).start(new PoolSpec(workers, bound, recording));
  }
}
