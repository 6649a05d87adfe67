package dev.millrace.bench.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.bench.contender.Ability;
import dev.millrace.bench.contender.PoolProvider;
import dev.millrace.bench.contender.PoolSpec;
import dev.millrace.bench.run.JsonFiles;
import dev.millrace.bench.run.RunFolder;
import dev.millrace.bench.workload.service.Timeline;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(120)
@Tag("integration")
class ServicePluginIT {
  @TempDir private Path folder;

  /** It has one thread where it may choose. Under a deadline its queue is tiny, and it throws. */
  public static class Frugal implements PoolProvider {
    @Override
    public String id() {
      return "frugal";
    }

    @Override
    public ExecutorService start(PoolSpec spec) {
      int queue = spec.deadline().isPresent() ? 1 : spec.bound();
      return new ThreadPoolExecutor(
          spec.minWorkers(),
          spec.workers(),
          0,
          TimeUnit.SECONDS,
          new LinkedBlockingQueue<>(queue),
          spec.threadFactory());
    }
  }

  public static class Waiting extends Frugal {
    @Override
    public String id() {
      return "waiting";
    }

    @Override
    public Set<Ability> lacks() {
      return Set.of(Ability.ASYNC);
    }
  }

  @Test
  void aPluginEntersBothServiceCasesAndLearnsWhatEachAllows() throws Exception {
    Cli cli =
        Jar.run(
            folder,
            "run --preset smoke --workloads service --contenders frugal,waiting --out run --plugin",
            plugin(Frugal.class, Waiting.class));

    cli.exitedWith(0);
    assertThat(new RunFolder(folder.resolve("run")).description().cases().get(0).unable())
        .containsOnlyKeys("waiting");
    Timeline.Phase flood = timeline("service.overload").phases().get(3);
    assertThat(flood.outcomes().refused().count()).isPositive();
    Timeline sizing = timeline("service.sizing");
    assertThat(sizing.phases()).hasSize(4).allMatch(phase -> phase.threads() <= 1);
    // Only a pool that may adapt is followed over time.
    assertThat(sizing.points()).isNotEmpty();
  }

  private Timeline timeline(String caseId) throws IOException {
    Path file = folder.resolve("run/round-1/" + caseId + "_frugal.timeline.json");
    return JsonFiles.read(file, "a timeline", json -> JsonFiles.value(json, Timeline.class));
  }

  private Path plugin(Class<?>... providers) throws IOException {
    Path jar = folder.resolve("plugin.jar");
    try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(jar))) {
      for (Class<?> provider : providers) {
        String file = provider.getName().replace('.', '/') + ".class";
        zip.putNextEntry(new ZipEntry(file));
        try (InputStream in = provider.getResourceAsStream("/" + file)) {
          in.transferTo(zip);
        }
      }
      zip.putNextEntry(new ZipEntry("META-INF/services/" + PoolProvider.class.getName()));
      for (Class<?> provider : providers) {
        zip.write((provider.getName() + "\n").getBytes(StandardCharsets.UTF_8));
      }
    }
    return jar;
  }
}
