package dev.millrace.stress.model;

import static dev.millrace.stress.model.Race.explore;
import static dev.millrace.stress.model.Race.require;

import dev.millrace.MillraceExecutor;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The races of {@code queueWeight}. */
@Tag("model")
@Tag("slow")
class WeightModelTest {
  private record Upload(long bytes) implements Runnable {
    @Override
    public void run() {}
  }

  private static CheckedPool pool(Race race) {
    return CheckedPool.built(
        race,
        MillraceExecutor.builder("checked")
            .threads(1)
            .queueCapacity(9)
            .coreTimeOut(true)
            .queueWeight(10, task -> ((Upload) task).bytes)
            .rejection((task, source) -> {}));
  }

  @Test
  void racingSubmittersNeverPassTheBoundAndOneGetsIn() {
    explore(
        race -> {
          CheckedPool pool = pool(race);
          pool.execute(new Upload(0));
          Race.Body submit = () -> pool.execute(new Upload(6));
          race.run(submit, submit)
              .then(() -> require(pool.getQueue().size() == 2, "just one of them waits"));
        });
  }

  @Test
  void aFreeWorkerGoesToOneOfTwoHeavyTasks() {
    explore(
        race -> {
          CheckedPool pool = pool(race);
          Race.Body submit = () -> pool.execute(new Upload(99));
          race.run(submit, submit)
              .then(() -> require(pool.getQueue().size() == 1, "just one has got in"));
        });
  }

  @Test
  void aHeavyTaskIsNeverLeftWaitingBehindALightOne() {
    explore(
        race -> {
          CheckedPool pool = pool(race);
          Upload heavy = new Upload(99);
          race.run(() -> pool.execute(heavy), () -> pool.execute(new Upload(1)))
              .then(
                  () ->
                      require(
                          pool.getQueue().size() == 1 || pool.getQueue().peek() == heavy,
                          "it is refused, or is first"));
        });
  }

  @Test
  void aTaskThatIsTakenBackAtAShutdownLeavesNoWeight() {
    explore(
        race -> {
          CheckedPool pool = pool(race);
          pool.allowRecheckAfterShutdown();
          pool.execute(new Upload(0));
          race.run(() -> pool.execute(new Upload(5)), pool::shutdown, pool::runWorkers)
              .then(
                  () -> {
                    pool.requireTerminatedOnce();
                    require(pool.stats().queuedWeight().getAsLong() == 0, "no weight is left");
                  });
        });
  }
}
