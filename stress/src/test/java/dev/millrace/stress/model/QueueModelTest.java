package dev.millrace.stress.model;

import dev.millrace.MillraceQueue;
import dev.millrace.TestQueues;
import dev.millrace.stress.Effort;
import java.util.Arrays;
import java.util.List;
import org.jetbrains.kotlinx.lincheck.Actor;
import org.jetbrains.kotlinx.lincheck.execution.ExecutionScenario;
import org.jetbrains.lincheck.datastructures.ModelCheckingOptions;
import org.jetbrains.lincheck.datastructures.Operation;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The queue is linearizable, and {@code offer} and {@code poll} alone are obstruction-free. */
@Tag("model")
class QueueModelTest {
  @ParameterizedTest
  @ValueSource(classes = {QueueOperations.class, QueueOperations.InPairs.class})
  void randomScenariosAreLinearizable(Class<?> operations) {
    options().iterations(Effort.of(2, 25)).check(operations);
  }

  /** Random scenarios seldom build the states in which the queue's guards matter. These do. */
  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          # name                   | before                                                                  | threads                                    | after
          offers at the bound      | offer 1                                                                 | offer 2 / offer 3 / poll                   | poll, poll, poll
          a shrink under an offer  | offer 1                                                                 | offer 2 / setCapacity 1, contains 2 / peek | poll, poll
          full during a removal    | offer 1, offer 2                                                        | remove 2 / contains 2, offer 3 / peek      | poll, poll, poll
          a refused item           | offer 1, offer 2                                                        | drainRefused / poll / peek, remove 1       | poll, poll
          a drain under traffic    | offer 1                                                                 | drainOne / offer 2, poll / isEmpty         | poll
          unlinking near the head  | setCapacity 4, offer 1, offer 2, offer 3, offer 4, remove 2             | poll, poll / remove 3 / offer 5            | poll, poll, poll
          unlinking under a search | setCapacity 5, offer 1, offer 2, offer 3, offer 4, offer 5, remove 3    | contains 5 / remove 4, remove 2 / poll     | poll, poll, poll
          """)
  void aChosenScenarioIsLinearizable(String name, String before, String threads, String after) {
    List<List<Actor>> parallel = Arrays.stream(threads.split("/", -1)).map(this::calls).toList();
    options()
        .iterations(0)
        .invocationsPerIteration(Effort.schedules(300, 8_000))
        .addCustomScenario(new ExecutionScenario(calls(before), parallel, calls(after), null))
        .check(QueueOperations.class);
  }

  @Test
  void offerAndPollAreObstructionFree() {
    options().iterations(Effort.of(5, 20)).checkObstructionFreedom(true).check(FastPath.class);
  }

  private static ModelCheckingOptions options() {
    return new ModelCheckingOptions()
        .threads(3)
        .actorsBefore(3)
        .actorsPerThread(2)
        .actorsAfter(3)
        .invocationsPerIteration(Effort.schedules(75, 1_000))
        .sequentialSpecification(QueueSpecification.class);
  }

  private List<Actor> calls(String text) {
    return Calls.parse(QueueOperations.class, text);
  }

  /** The two calls that may never wait for each other. */
  public static class FastPath {
    private final MillraceQueue<Integer> queue =
        TestQueues.tiny(QueueOperations.CAPACITY, 2, CheckedParking.unused());

    @Operation
    public boolean offer(int item) {
      return queue.offer(item);
    }

    @Operation
    public Integer poll() {
      return queue.poll();
    }
  }
}
