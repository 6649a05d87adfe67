package dev.millrace.engine.worker;

import static dev.millrace.stress.model.Race.explore;
import static dev.millrace.stress.model.Race.require;

import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("model")
class RegistryModelTest {
  private static final int SLOTS = 9;

  @Test
  void aMergeOfFreeSlotsCountsEachTaskOnce() {
    explore(
        race -> {
          WorkerRegistry workers = new WorkerRegistry(null);
          for (int i = 0; i < SLOTS; i++) {
            WorkerSlot slot = workers.reserve();
            slot.taskStarted();
            slot.taskEnded();
          }
          workers.slots().forEach(workers::free);
          race.run(workers::trim, () -> require(workers.completed() == SLOTS, "the total stands"))
              .then(
                  () -> {
                    require(workers.slots().size() == 1, "one slot is left");
                    require(workers.completed() == SLOTS, "it has every task");
                  });
        });
  }
}
