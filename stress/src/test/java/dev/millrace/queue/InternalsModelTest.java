package dev.millrace.queue;

import static dev.millrace.stress.model.Race.explore;
import static dev.millrace.stress.model.Race.require;

import dev.millrace.concurrent.Parking;
import dev.millrace.stress.model.CheckedParking;
import dev.millrace.stress.model.Race;
import java.lang.reflect.Field;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/**
 * Races that need more thread switches, through the public calls, than the checker gets round to.
 * These start from the state just before the race, and so need only one or two.
 */
@Tag("model")
class InternalsModelTest {
  @Test
  void unlinkingNeverRetiresASegmentThatBecomesTheHead() {
    explore(
        race -> {
          SegmentList chain = new SegmentList(4, 1);
          append(chain, CellState.TAKEN);
          append(chain, CellState.HOLE);
          append(chain, CellState.HOLE);
          append(chain, "item");
          race.run(() -> chain.unlinkSegmentsOfHoles(Integer.MAX_VALUE), chain::headCell)
              .then(() -> require("item".equals(chain.headCell()), "the item is at the head"));
        });
  }

  @Test
  void aWakerThatFindsOnlyEndedSleepersLooksAgain() {
    explore(
        race -> {
          FifoStore<String> items = new FifoStore<>(2, 2, CheckedParking.unused());
          ConsumerWaiters<String> consumers =
              new ConsumerWaiters<>(items, new CheckedParking(race, false), null);
          sleepersOf(consumers).push().tryCancel(); // Its thread has yet to unlink it.
          Race.Body producer =
              () -> {
                items.offer("item");
                consumers.signal();
              };
          race.run(consumers::signal, () -> consumers.await(false, 0), producer)
              .then(() -> require(!items.hasItems(), "the item was taken"));
        });
  }

  @Test
  void unlinkingEndedSleepersLosesNoLiveOne() {
    explore(
        race -> {
          SleeperStack stack = new SleeperStack();
          Sleeper oldest = stack.push();
          Sleeper lower = stack.push();
          Sleeper upper = stack.push();
          stack.push();
          AtomicBoolean woken = new AtomicBoolean();
          race.run(
                  () -> cancel(stack, lower),
                  () -> cancel(stack, upper),
                  () -> woken.set(stack.wakeNewest(Parking.SYSTEM)))
              .then(
                  () -> {
                    require(woken.get() && oldest.isAsleep(), "only the newest was woken");
                    require(stack.wakeNewest(Parking.SYSTEM), "the oldest can still be woken");
                    require(stack.isEmpty(), "no sleeper is left");
                  });
        });
  }

  private static void cancel(SleeperStack stack, Sleeper sleeper) {
    sleeper.tryCancel();
    stack.unlinkCancelled();
  }

  private static void append(SegmentList chain, Object cell) {
    long index = chain.tailIndex();
    Segment segment = chain.tail.segment();
    if (cell == CellState.HOLE) {
      segment.tryMakeHole(index, null);
    } else {
      segment.set(index, cell);
    }
  }

  private static SleeperStack sleepersOf(ConsumerWaiters<?> consumers) {
    try {
      Field field = ConsumerWaiters.class.getDeclaredField("sleepers");
      field.setAccessible(true);
      return (SleeperStack) field.get(consumers);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("ConsumerWaiters.sleepers", e);
    }
  }
}
