package dev.millrace;

import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.management.ThreadMXBean;
import dev.millrace.concurrent.Parking;
import dev.millrace.policy.Growth;
import dev.millrace.queue.WaitingQueue;
import dev.millrace.support.Await;
import dev.millrace.support.Call;
import dev.millrace.support.Gate;
import dev.millrace.support.Task;
import dev.millrace.support.TestThreads;
import java.lang.management.ManagementFactory;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The heap or the stack runs out, or there are very many workers. */
@Tag("slow")
class ExhaustionTest {
  @AutoClose final TestThreads testThreads = new TestThreads();

  @ParameterizedTest
  @ValueSource(strings = {"alone", "contended"})
  void aPoolRecoversFromAWorkerThatDiedOfAFullHeap(String mode, @TempDir Path folder)
      throws Exception {
    assertRecovers(folder, FullHeap.class, mode);
  }

  @ParameterizedTest
  @ValueSource(strings = {"priority", "timers"})
  void aQueueIsWholeAfterTheHeapWasFullInTheMiddleOfAnEdit(String mode, @TempDir Path folder)
      throws Exception {
    assertRecovers(folder, ShortOfMemory.class, mode, "-XX:-UseTLAB", "-XX:MarkSweepDeadRatio=0");
  }

  @Test
  void theFirstWaitInAJvmMayComeOnAFullHeap(@TempDir Path folder) throws Exception {
    assertRecovers(folder, ShortOfMemory.class, "first wait");
  }

  @Test
  void theCountOfTimersSurvivesAStackOverflowAtAnyDepth(@TempDir Path folder) throws Exception {
    assertRecovers(folder, ShortOfStack.class, "", "-Xbatch");
  }

  private static void assertRecovers(Path folder, Class<?> main, String mode, String... flags)
      throws Exception {
    Path log = folder.resolve("log.txt");
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    String classPath = System.getProperty("java.class.path");
    List<String> command = new ArrayList<>(List.of(java, "-Xmx16m", "-XX:+UseSerialGC"));
    command.addAll(List.of(flags));
    command.addAll(List.of("-cp", classPath, main.getName(), mode));
    Process child =
        new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(log.toFile()).start();
    try {
      assertThat(child.waitFor(3 * Await.PATIENCE_SECONDS, SECONDS)).isTrue();
      assertThat(Files.readString(log)).contains("later task ran", "terminated: true");
    } finally {
      child.destroyForcibly();
    }
  }

  @Test
  void aProducerWhoseStackOverflowsWhileWakingDoesNotEndAllWaking() throws Exception {
    BlockingQueue<String> queue = new MillraceQueue<>(new WaitingQueue<>(2, 2, overflowingOnce()));
    Call<String> older = testThreads.call(queue::take).blocked();
    testThreads.call(queue::take).blocked();

    assertThatThrownBy(() -> queue.add("first")).isInstanceOf(StackOverflowError.class);
    queue.add("second");

    assertThat(older.result()).isIn("first", "second");
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2})
  void aSubmitterWhoseStackOverflowsWhileWakingLeavesTheLoadRight(int max) throws Exception {
    PoolBuilder builder =
        MillraceExecutor.builder("p")
            .threads(1, max)
            .queueCapacity(1)
            .growth(Growth.THREADS_FIRST)
            .threadFactory(testThreads::newThread);
    builder.parking = overflowingOnce();
    MillraceExecutor pool = builder.build();
    Gate gate = testThreads.gate();
    try {
      Thread worker = pool.submit(Thread::currentThread).get();
      Await.parked(worker);
      Task queued = Task.empty();
      assertThatThrownBy(() -> pool.execute(queued)).isInstanceOf(StackOverflowError.class);
      LockSupport.unpark(worker);
      Await.until("it is done", () -> pool.getCompletedTaskCount() == 2);

      for (int task = 0; task <= max; task++) {
        pool.execute(gate::pass);
      }

      assertThat(ContractFixture.tryExecute(pool, () -> {})).as("it has room").isFalse();
    } finally {
      pool.shutdownNow();
    }
  }

  @Test
  void theIndexOfPrioritiesSurvivesAStackOverflow(@TempDir Path folder) throws Exception {
    assertRecovers(folder, DeepCaller.class, "", "-Xint");
  }

  @Test
  void whatAWorkerCostsToStartAndStopDoesNotGrowWithTheirNumber() {
    assertThat(bytesPerWorker(20_000)).isLessThan(2 * bytesPerWorker(200));
  }

  private static long bytesPerWorker(int count) {
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    List<Runnable> workers = new ArrayList<>(count);
    ThreadPoolExecutor pool = new MillraceExecutor(count, count, 1, HOURS, new MillraceQueue<>(1));
    pool.setThreadFactory(
        worker ->
            new Thread(worker) {
              @Override
              public synchronized void start() {
                workers.add(worker);
              }
            });
    long before = threads.getCurrentThreadAllocatedBytes();
    pool.prestartAllCoreThreads();
    pool.shutdown();
    workers.forEach(Runnable::run);
    long allocated = threads.getCurrentThreadAllocatedBytes() - before;
    assertThat(pool.isTerminated()).isTrue();
    return allocated / count;
  }

  private static Parking overflowingOnce() {
    AtomicBoolean armed = new AtomicBoolean(true);
    return (Parking)
        Proxy.newProxyInstance(
            Parking.class.getClassLoader(),
            new Class<?>[] {Parking.class},
            (proxy, method, arguments) -> {
              if (method.getName().equals("unpark") && armed.getAndSet(false)) {
                throw new StackOverflowError();
              }
              return method.invoke(Parking.SYSTEM, arguments);
            });
  }
}
