package dev.millrace.stress.differential;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.MillraceQueue;
import dev.millrace.TestQueues;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.function.IntConsumer;
import java.util.function.ToIntBiFunction;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.RandomDistribution;
import net.jqwik.api.Tuple;
import net.jqwik.api.lifecycle.AddLifecycleHook;
import net.jqwik.api.lifecycle.PropagationMode;

/** Random programs for one thread give the same results on the queue and on a plain model. */
@AddLifecycleHook(value = SeedHook.class, propagateTo = PropagationMode.ALL_DESCENDANTS)
class QueueDifferentialTest {
  enum Verb {
    OFFER,
    ADD,
    OFFER_NULL,
    POLL,
    REMOVE_HEAD,
    CONTAINS,
    REMOVE,
    REMOVE_ABOVE,
    RETAIN,
    CLEAR,
    DRAIN,
    DRAIN_UNTIL_REFUSED,
    SET_CAPACITY,
    NEW_ITERATOR,
    NEXT,
    ITERATOR_REMOVE
  }

  record Step(Verb verb, int argument) {
    @Override
    public String toString() {
      return verb + "(" + argument + ")";
    }
  }

  @Property(tries = 3000)
  void queueAgreesWithItsModel(
      @ForAll("capacities") int capacity,
      @ForAll("segmentLengths") int segmentLength,
      @ForAll("programs") List<Step> program) {
    MillraceQueue<Integer> queue = TestQueues.tiny(capacity, segmentLength);
    QueueModel model = new QueueModel(capacity);
    Driver real = new Driver(queue, queue::drainTo, queue::setCapacity);
    Driver expected = new Driver(model, model::drainTo, model::setCapacity);
    for (Step step : program) {
      assertThat(real.perform(step)).as("%s", step).isEqualTo(expected.perform(step));
      assertThat(queue.capacity()).isEqualTo(model.capacity());
      assertThat(queue.remainingCapacity()).isEqualTo(Math.max(0, model.capacity() - model.size()));
    }
  }

  @Provide
  Arbitrary<Integer> capacities() {
    return Arbitraries.of(1, 2, 3, 7, 20, Integer.MAX_VALUE);
  }

  @Provide
  Arbitrary<Integer> segmentLengths() {
    return Arbitraries.of(1, 2, 3, 4);
  }

  @Provide
  Arbitrary<List<Step>> programs() {
    // Mostly offers, or the queue would seldom span segments.
    Arbitrary<Verb> verbs =
        Arbitraries.frequencyOf(
            Tuple.of(5, Arbitraries.just(Verb.OFFER)),
            Tuple.of(2, Arbitraries.of(Verb.NEXT, Verb.ITERATOR_REMOVE, Verb.REMOVE)),
            Tuple.of(4, Arbitraries.of(Verb.class)));
    return Combinators.combine(verbs, Arbitraries.of(0, 1, 2, 3, 4, 5, 9))
        .as(Step::new)
        .list()
        .ofMaxSize(120)
        .withSizeDistribution(RandomDistribution.uniform());
  }

  /** Applies steps to either side. Its iterator lives on while other steps change the queue. */
  private static final class Driver {
    private final Queue<Integer> queue;
    private final ToIntBiFunction<Collection<Integer>, Integer> drain;
    private final IntConsumer resize;
    private Iterator<Integer> iterator;

    Driver(
        Queue<Integer> queue,
        ToIntBiFunction<Collection<Integer>, Integer> drain,
        IntConsumer resize) {
      this.queue = queue;
      this.drain = drain;
      this.resize = resize;
      this.iterator = queue.iterator();
    }

    List<Object> perform(Step step) {
      String outcome = Outcome.of(() -> call(step.verb(), step.argument()));
      return Arrays.asList(
          outcome,
          List.copyOf(queue),
          queue.size(),
          queue.isEmpty(),
          queue.peek(),
          iterator.hasNext());
    }

    private Object call(Verb verb, int argument) {
      return switch (verb) {
        case OFFER -> queue.offer(argument);
        case ADD -> queue.add(argument);
        case OFFER_NULL -> queue.offer(null);
        case POLL -> queue.poll();
        case REMOVE_HEAD -> queue.remove();
        case CONTAINS -> queue.contains(argument);
        case REMOVE -> queue.remove(argument);
        case REMOVE_ABOVE -> queue.removeIf(item -> item > argument);
        case RETAIN -> queue.retainAll(List.of(0, 1, argument));
        case CLEAR -> Outcome.done(queue::clear);
        case DRAIN -> drainInto(new ArrayList<>(), argument);
        case DRAIN_UNTIL_REFUSED ->
            drainInto(new ArrayBlockingQueue<>(1 + argument), Integer.MAX_VALUE);
        case SET_CAPACITY -> Outcome.done(() -> resize.accept(argument));
        case NEW_ITERATOR -> Outcome.done(() -> iterator = queue.iterator());
        case NEXT -> nextOrRestart();
        case ITERATOR_REMOVE -> Outcome.done(iterator::remove);
      };
    }

    private String nextOrRestart() {
      boolean spent = !iterator.hasNext();
      String outcome = Outcome.of(iterator::next);
      if (spent) {
        iterator = queue.iterator();
      }
      return outcome;
    }

    private String drainInto(Collection<Integer> target, int most) {
      return Outcome.of(() -> drain.applyAsInt(target, most)) + " " + List.copyOf(target);
    }
  }
}
