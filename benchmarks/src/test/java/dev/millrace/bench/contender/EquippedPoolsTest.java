package dev.millrace.bench.contender;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.MillraceExecutor;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

@Timeout(30)
class EquippedPoolsTest {
  static Stream<String> ids() {
    return EquippedPools.ALL.stream().map(Contender::id);
  }

  @AfterEach
  void leaveContext() {
    EquippedPools.TENANT.remove();
  }

  @ParameterizedTest
  @MethodSource("ids")
  void eachTaskSeesItsOwnSubmittersContext(String id) throws Exception {
    ContenderFixture fixture = new ContenderFixture(id, 16);
    for (String tenant : new String[] {"a", null, "b", null, null, null}) {
      EquippedPools.TENANT.set(tenant);
      assertThat(fixture.pool.submit(EquippedPools.TENANT::get).get()).isEqualTo(tenant);
    }
    fixture.end();
  }

  @Test
  void theGuidesPoolHasGrownAndShedsLoad() throws Exception {
    ContenderFixture fixture = new ContenderFixture("millrace-guide", 16);
    MillraceExecutor pool = (MillraceExecutor) fixture.pool;
    assertThat(pool.getCorePoolSize()).isLessThan(ContenderFixture.WORKERS);
    assertThat(pool.getPoolSize()).isEqualTo(ContenderFixture.WORKERS);
    assertThat(pool.limits().shedLoad()).isPresent();
    fixture.end();
  }

  @Test
  void theWrapperTimesEachTaskAndSkipsALateOne() {
    AtomicInteger ran = new AtomicInteger();
    ByHand inTime = new ByHand(new InlineExecutor(new RecordingSpec(1, 1)), Duration.ofDays(1));
    ByHand late = new ByHand(new InlineExecutor(new RecordingSpec(1, 1)), Duration.ofNanos(-1));

    inTime.execute(ran::incrementAndGet);
    inTime.execute(ran::incrementAndGet);
    late.execute(ran::incrementAndGet);

    assertThat(ran).hasValue(2);
    assertThat(inTime.timed()).isEqualTo(2);
    assertThat(late.timed()).isZero();
  }
}
