package dev.millrace.queue;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.concurrent.Parking;
import java.lang.reflect.Proxy;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a woken consumer does. All is on one thread: each time it parks, the next scene plays. */
class DrainRateEstimatorTest {
  private final Queue<Runnable> scenes = new ArrayDeque<>();
  private final Parking parking =
      (Parking)
          Proxy.newProxyInstance(
              getClass().getClassLoader(),
              new Class<?>[] {Parking.class},
              (proxy, method, arguments) -> answer(method.getName(), arguments));

  private WaitingQueue<String> queue = new WaitingQueue<>(10, 8, parking);
  private boolean mayNap = true;
  private long now;
  private int naps;
  private int wakeUps;

  @Test
  void itNapsWhileOthersKeepUpAndTakesTheItemAtWhichTheyStop() throws Exception {
    play(this::brisk, this::brisk, () -> {});

    assertThat(queue.take()).isEqualTo("left");
    assertThat(naps).isEqualTo(2);
  }

  @Test
  void itJoinsInWhenABacklogForms() throws Exception {
    play(
        this::brisk,
        () -> {
          brisk();
          queue.offer("behind");
        });

    assertThat(queue.take()).isEqualTo("left");
    assertThat(naps).isEqualTo(1);
  }

  @Test
  void itLeavesABacklogToOthersWhoAreTooFastToHelp() throws Exception {
    play(
        () -> {
          brisk();
          queue.offer("behind");
        },
        () -> {});

    assertThat(queue.take()).isEqualTo("left");
    assertThat(naps).isEqualTo(1);
  }

  @Test
  void itDoesNotTakeItsOwnEarlierWorkForThatOfOthers() throws Exception {
    brisk();
    queue.poll();
    play(() -> queue.offer("left"));

    assertTakenAtOnce();
  }

  @Test
  void nobodyIsWokenDuringANap() throws Exception {
    Runnable offerDuringTheNap =
        () -> {
          queue.offer("second");
          assertThat(wakeUps).isEqualTo(1);
        };
    play(this::takeAsAnother, this::brisk, offerDuringTheNap);

    assertThat(queue.take()).isEqualTo("second");
    assertThat(naps).isEqualTo(1);
  }

  @Test
  void aConsumerThatGoesToSleepEndsTheStandby() throws Exception {
    Runnable anotherSleeps =
        () -> {
          queue.poll();
          takeAsAnother();
          brisk();
        };
    Runnable itIsWoken =
        () -> {
          queue.offer("for the other");
          assertThat(wakeUps).isEqualTo(2);
        };
    play(this::brisk, anotherSleeps, itIsWoken);

    assertThat(queue.take()).isEqualTo("left");
    assertThat(naps).isEqualTo(1);
  }

  @Test
  void itDoesNotNapWhereItemsAreSlow() throws Exception {
    play(
        () -> {
          brisk();
          now += 1_000_000;
        });

    assertTakenAtOnce();
  }

  @Test
  void itDoesNotNapWhereAnItemCouldBeOvertaken() throws Exception {
    queue = WaitingQueue.byPriority(10, item -> 0, parking);
    play(this::brisk);

    assertTakenAtOnce();
  }

  @Test
  void itDoesNotNapWhereNapsRunLate() throws Exception {
    mayNap = false;
    play(this::brisk);

    assertTakenAtOnce();
  }

  @Test
  void aNapEndsAtTheDeadline() throws Exception {
    play(this::brisk, this::brisk, this::brisk);

    assertThat(queue.poll(70_000)).isEqualTo("left");
    assertThat(now).isEqualTo(70_000);
  }

  @Test
  void anInterruptEndsTheNapsAndLeavesTheItem() {
    play(
        this::brisk,
        () -> {
          brisk();
          Thread.currentThread().interrupt();
        });

    assertThatThrownBy(queue::take).isInstanceOf(InterruptedException.class);
    assertThat(queue.poll()).isEqualTo("left");
  }

  @ParameterizedTest(name = "{0} items, {1} ns after the last look: {2} woken")
  @CsvSource({"3, 1000, 3", "2, 1000, 2", "3, 1000000, 2"})
  void itWakesOneMoreOnlyInABurstThatOthersDoNotClear(int items, long nanos, int woken)
      throws Exception {
    queue.offer("taken by one who is held up");
    queue.poll();
    play(
        this::takeAsAnother,
        () -> {
          takeAsAnother();
          assertThat(wakeUps).isEqualTo(woken);
          queue.offer("for the rest");
        },
        () -> {
          now = nanos;
          for (int i = 0; i < items; i++) {
            queue.offer("item");
          }
        });

    assertThat(queue.take()).isNotNull();
  }

  private void takeAsAnother() {
    assertThatCode(queue::take).doesNotThrowAnyException();
  }

  private void assertTakenAtOnce() throws InterruptedException {
    assertThat(queue.take()).isEqualTo("left");
    assertThat(naps).isZero();
  }

  /** Another consumer takes a hundred items as they come, and leaves one more. */
  private void brisk() {
    queue.poll();
    for (int i = 0; i < 100; i++) {
      queue.offer("gone");
      queue.poll();
    }
    queue.offer("left");
  }

  private void play(Runnable... each) {
    scenes.addAll(List.of(each));
  }

  private Object answer(String method, Object[] arguments) {
    wakeUps += method.equals("unpark") ? 1 : 0;
    if (method.startsWith("park")) {
      if (arguments[0] instanceof ConsumerWaiters<?>) {
        naps++;
        now += (long) arguments[1];
      }
      scenes.remove().run();
    }
    return method.equals("nanoTime") ? (Object) now : (Object) (method.equals("mayNap") && mayNap);
  }
}
