package dev.millrace.clients;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNullPointerException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.MillraceExecutor;
import dev.millrace.Rejections;
import dev.millrace.examples.MdcDecorator;
import dev.millrace.policy.Decorators;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.slf4j.MDC;

/** The MDC recipe. The POM runs this class again on each older Logback that the guide names. */
class MdcTest {
  private static final Map<String, String> NONE = Map.of();
  private static final Map<String, String> SUBMITTER = Map.of("user", "submitter");
  private static final Map<String, String> WORKER = Map.of("thread", "worker");

  private final RuntimeException failure = new IllegalStateException("The task failed");
  private final BlockingQueue<Map<String, String>> seenByTask = new LinkedBlockingQueue<>();
  private final BlockingQueue<Map<String, String>> leftOnThread = new LinkedBlockingQueue<>();
  private final BlockingQueue<Throwable> uncaught = new LinkedBlockingQueue<>();
  private MillraceExecutor pool;

  @AfterEach
  void stop() {
    MDC.clear();
    if (pool != null) {
      pool.shutdownNow();
    }
  }

  static Stream<Arguments> submittersAndWorkers() {
    return Stream.of(
        Arguments.of(SUBMITTER, NONE),
        Arguments.of(SUBMITTER, WORKER),
        Arguments.of(NONE, NONE),
        Arguments.of(NONE, WORKER));
  }

  static Stream<Map<String, String>> submitters() {
    return Stream.of(SUBMITTER, NONE);
  }

  @ParameterizedTest
  @MethodSource("submittersAndWorkers")
  void aTaskSeesItsSubmittersContextAndTheWorkerGetsItsOwnBack(
      Map<String, String> submitter, Map<String, String> worker) throws Exception {
    startPool(worker);
    submitter.forEach(MDC::put);

    pool.execute(this::readAndChangeContext);

    assertThat(seenByTask.poll(15, SECONDS)).isEqualTo(submitter);
    assertThat(leftOnThread.poll(15, SECONDS)).isEqualTo(worker);
  }

  @ParameterizedTest
  @MethodSource("submittersAndWorkers")
  void theWorkerGetsItsOwnContextBackAfterAThrow(
      Map<String, String> submitter, Map<String, String> worker) throws Exception {
    startPool(worker);
    submitter.forEach(MDC::put);

    pool.execute(this::changeContextAndThrow);

    assertThat(uncaught.poll(15, SECONDS)).isSameAs(failure);
    assertThat(seenByTask).containsExactly(submitter);
    assertThat(leftOnThread).containsExactly(worker);
  }

  @ParameterizedTest
  @MethodSource("submitters")
  void aCallerThatRunsItsTaskKeepsItsContext(Map<String, String> submitter) throws Exception {
    startPool(NONE);
    occupyTheWorker();
    submitter.forEach(MDC::put);

    pool.execute(this::readAndChangeContext);
    assertThat(context()).isEqualTo(submitter);

    assertThatThrownBy(() -> pool.execute(this::changeContextAndThrow)).isSameAs(failure);
    assertThat(context()).isEqualTo(submitter);
    assertThat(seenByTask).containsExactly(submitter, submitter);
  }

  @Test
  @EnabledIfSystemProperty(named = "expected.logback", matches = ".+")
  void theBuildSuppliedTheVersionsThatItNames() {
    assertThat(jarOf(MDC.getMDCAdapter().getClass()))
        .endsWith("logback-classic-" + System.getProperty("expected.logback") + ".jar");
    assertThat(jarOf(MDC.class))
        .endsWith("slf4j-api-" + System.getProperty("expected.slf4j") + ".jar");
  }

  /** Shows why the recipe checks for null. */
  @Test
  @EnabledIfSystemProperty(named = "expected.logback", matches = "1\\.2\\..*")
  void setContextMapAloneThrowsOnAThreadThatHadNoContext() {
    SUBMITTER.forEach(MDC::put);
    Runnable task =
        Decorators.carrying(MDC::getCopyOfContextMap, MDC::setContextMap)
            .apply(this::readAndChangeContext);
    MDC.clear();

    assertThatNullPointerException().isThrownBy(task::run);
    assertThat(seenByTask).containsExactly(SUBMITTER);
    assertThat(context()).containsKey("leaked");
  }

  /** The first decorator runs around the recipe, so it sees what the recipe leaves behind. */
  private void startPool(Map<String, String> workersContext) {
    pool =
        MillraceExecutor.builder("mdc")
            .threads(1, 1)
            .queueCapacity(0)
            .rejection(Rejections.callerRuns())
            .uncaughtExceptionHandler((thread, thrown) -> uncaught.add(thrown))
            .decorator(
                task ->
                    () -> {
                      workersContext.forEach(MDC::put);
                      try {
                        task.run();
                      } finally {
                        leftOnThread.add(context());
                      }
                    })
            .decorator(MdcDecorator.create())
            .build();
  }

  private void occupyTheWorker() throws InterruptedException {
    CountDownLatch started = new CountDownLatch(1);
    Future<?> unused =
        pool.submit(
            () -> {
              started.countDown();
              return new CountDownLatch(1).await(60, SECONDS);
            });
    assertThat(started.await(15, SECONDS)).isTrue();
  }

  private void readAndChangeContext() {
    seenByTask.add(context());
    MDC.put("leaked", "from the task");
  }

  private void changeContextAndThrow() {
    readAndChangeContext();
    throw failure;
  }

  private static Map<String, String> context() {
    Map<String, String> context = MDC.getCopyOfContextMap();
    return context == null ? NONE : context;
  }

  private static String jarOf(Class<?> type) {
    return type.getProtectionDomain().getCodeSource().getLocation().getPath();
  }
}
