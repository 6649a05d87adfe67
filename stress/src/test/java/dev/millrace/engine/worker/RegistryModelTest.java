package dev.millrace.engine.worker;

import static dev.millrace.stress.model.Race.explore;
import static dev.millrace.stress.model.Race.require;

import dev.millrace.stress.model.Race;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("model")
@Tag("slow")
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
          AtomicReference<List<WorkerSlot>> seen = new AtomicReference<>();
          Race.Body reader =
              () -> {
                seen.set(workers.slots());
                require(workers.completed() == SLOTS, "the total stands");
              };
          race.run(workers::trim, reader)
              .then(
                  () -> {
                    long slowCount = seen.get().stream().mapToLong(WorkerSlot::completed).sum();
                    require(slowCount == SLOTS, "it stands for a reader that is still counting");
                    require(workers.slots().size() == 1, "one slot is left");
                    require(workers.completed() == SLOTS, "it has every task");
                  });
        });
  }
}
