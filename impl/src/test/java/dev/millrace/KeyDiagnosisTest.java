package dev.millrace;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.monitor.Diagnosis;
import dev.millrace.support.Await;
import dev.millrace.support.Call;
import dev.millrace.support.Task;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

@SuppressWarnings("FutureReturnValueIgnored")
class KeyDiagnosisTest {
  @AutoClose final PoolFixture fixture = new PoolFixture();
  private final MillraceExecutor pool = fixture.build(fixture.builder(4, 4, 500).perKey(1, 200));

  @Test
  void itNamesAStuckKeyOnOneLine() {
    fixture.occupy(pool.forKey("acme\ncorp"), 1);
    Task.empty(2).forEach(pool.forKey("acme\ncorp")::execute);

    Diagnosis diagnosis = pool.diagnose();

    assertThat(diagnosis.verdict()).isEqualTo(Diagnosis.Verdict.STUCK_KEY);
    assertThat(diagnosis.summary()).contains("\"acme corp\" is stuck, with 2 tasks", "Gate.pass");
    assertThat(diagnosis.toString()).contains("keys 1, waiting for a key 2");
  }

  @Test
  void itNamesATaskThatWaitsForALaterOneOfItsKey() {
    PoolView key = pool.forKey(42);
    key.submit(() -> key.submit(() -> "never").get());
    Await.until("the child is queued", () -> pool.stats().waitingForKey() == 1);

    Diagnosis diagnosis = pool.diagnose();

    assertThat(diagnosis.verdict()).isEqualTo(Diagnosis.Verdict.STUCK_KEY);
    assertThat(diagnosis.summary()).contains("\"42\"", "a later task of the same key");
  }

  @Test
  void itNamesAKeyThatFloodsAndDoesNotAskForThreads() {
    PoolView key = pool.forKey("bulk");
    Runnable endless =
        new Runnable() {
          @Override
          public void run() {
            LockSupport.parkNanos(100_000);
            key.execute(this);
          }
        };
    pool.setRejectedExecutionHandler(Rejections.discard());
    IntStream.range(0, 100).forEach(i -> key.execute(endless));

    Diagnosis diagnosis = pool.diagnose();

    assertThat(diagnosis.verdict()).isEqualTo(Diagnosis.Verdict.FLOOD);
    assertThat(diagnosis.summary()).contains("The key \"bulk\" floods the pool");
  }

  @Test
  void itNamesTheKeyThatIsRefusedAndNoOther() throws Exception {
    MillraceExecutor bulkhead =
        fixture.build(
            fixture.builder(4, 4, 9).perKey(1, 0).timing().rejection(Rejections.discard()));
    fixture.occupy(bulkhead.forKey("innocent"), 1);
    fixture.occupy(bulkhead.forKey("eager"), 1);

    assertThat(diagnoseWhile(bulkhead, bulkhead.forKey("eager"))).contains("\"eager\" floods");
    assertThat(diagnoseWhile(bulkhead, bulkhead.within(Duration.ZERO))).doesNotContain("floods");
  }

  private String diagnoseWhile(MillraceExecutor pool, PoolView flooded) throws Exception {
    Call<Diagnosis> diagnosing = fixture.call(pool::diagnose);
    while (!diagnosing.isDone()) {
      flooded.execute(() -> {});
    }
    return diagnosing.result().summary();
  }

  @Test
  void whenEveryWorkerHangsTheDependencyComesFirst() {
    IntStream.range(0, 4).forEach(key -> fixture.occupy(pool.forKey(key), 1));
    IntStream.range(3, 9).forEach(key -> pool.forKey(key).execute(Task.empty()));

    Diagnosis diagnosis = pool.diagnose();

    assertThat(diagnosis.verdict()).isEqualTo(Diagnosis.Verdict.SLOW_DEPENDENCY);
    assertThat(diagnosis.summary()).contains("The key \"3\" is stuck");
  }
}
