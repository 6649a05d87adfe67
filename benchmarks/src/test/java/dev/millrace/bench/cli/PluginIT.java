package dev.millrace.bench.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.bench.contender.PoolProvider;
import dev.millrace.bench.contender.PoolSpec;
import dev.millrace.bench.result.Results;
import dev.millrace.bench.result.Row;
import dev.millrace.bench.run.Failure;
import dev.millrace.bench.run.RunFolder;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@Timeout(120)
@Tag("integration")
class PluginIT {
  @TempDir private Path folder;

  public static class Mine implements PoolProvider {
    @Override
    public String id() {
      return "mine";
    }

    @Override
    public ExecutorService start(PoolSpec spec) {
      ExecutorService pool = Executors.newFixedThreadPool(spec.workers(), spec.threadFactory());
      ((ThreadPoolExecutor) pool).prestartAllCoreThreads();
      return pool;
    }
  }

  public static class Throwing implements PoolProvider {
    @Override
    public String id() {
      return "throwing";
    }

    @Override
    public ExecutorService start(PoolSpec spec) {
      throw new IllegalStateException("Out of luck");
    }
  }

  public static class Hanging extends Mine {
    @Override
    public String id() {
      return "hanging";
    }

    @Override
    public ExecutorService start(PoolSpec spec) {
      var unused = new File("hung").mkdir();
      new Semaphore(0).acquireUninterruptibly();
      return super.start(spec);
    }
  }

  /** It gets through the warm-up of {@code shutdown.idle}, and hangs in one of its turns. */
  public static class HangingLater extends Mine {
    private static final AtomicInteger STARTS = new AtomicInteger();

    @Override
    public String id() {
      return "hanging-later";
    }

    @Override
    public ExecutorService start(PoolSpec spec) {
      if (STARTS.incrementAndGet() > 35) {
        new Semaphore(0).acquireUninterruptibly();
      }
      return super.start(spec);
    }
  }

  @Test
  void forksThatFailOrHangAmongTurnsCostTheOthersNothing() throws Exception {
    Jar jar =
        Jar.start(
            folder,
            "run --workloads shutdown.idle --contenders mine,throwing,hanging-later --rounds 1 --timeout 15 --out run --plugin",
            plugin(Mine.class, Throwing.class, HangingLater.class));
    List<ProcessHandle> children = jar.awaitFork("[3/3]");

    assertThat(jar.await().exitedWith(1).err()).contains("Out of luck");

    Jar.awaitGone(children);
    assertThat(new RunFolder(folder.resolve("run")).description().failures())
        .containsExactly(
            new Failure(1, "shutdown.idle", "throwing", "threw, or its JVM died"),
            new Failure(1, "shutdown.idle", "hanging-later", "timed out after 15 s"));
    assertThat(Results.read(folder.resolve("run")).rows()).map(Row::member).containsExactly("mine");
  }

  @Test
  void aPoolThatThrowsIsRecordedAndTheOthersGoOn() throws Exception {
    Path plugin = plugin(Throwing.class, Mine.class);

    Cli cli =
        Jar.run(
            folder,
            "run --workloads idle --contenders throwing,mine --rounds 2 --out run --plugin",
            plugin);

    assertThat(cli.exitedWith(1).err())
        .contains("FAILED: idle.after-burst on throwing, round 1", "Out of luck");
    assertThat(cli.out())
        .containsPattern("throwing .* FAILED")
        .doesNotContain("2: idle.after-burst on throwing");
    assertThat(Results.read(folder.resolve("run")).rows()).map(Row::member).containsExactly("mine");
    assertThat(folder.resolve("run/run.json"))
        .content()
        .contains("plugin.jar")
        .doesNotContain(folder.toString());
    Jar.run(folder, "run --resume run").wasRefused("[plugin.jar]; give the same --plugin");
  }

  @Test
  void aPoolThatHangsIsKilled() throws Exception {
    Jar jar =
        Jar.start(
            folder,
            "run --workloads idle --contenders hanging --timeout 3 --out run --plugin",
            plugin(Hanging.class, Mine.class));
    List<ProcessHandle> children = jar.awaitFork("[1/");

    jar.await().exitedWith(1);

    Jar.awaitGone(children);
    assertThat(new RunFolder(folder.resolve("run")).description().failures())
        .containsExactly(new Failure(1, "idle.after-burst", "hanging", "timed out after 3 s"));
  }

  @Test
  @DisabledOnOs(value = OS.WINDOWS, disabledReason = "destroy() runs no shutdown hook there")
  void aHungForkDiesWithTheJvmThatStartedIt() throws Exception {
    Jar jar =
        Jar.start(
            folder,
            "run --workloads idle --contenders hanging --plugin",
            plugin(Hanging.class, Mine.class));
    List<ProcessHandle> children = jar.awaitFork("[1/");
    while (!Files.exists(folder.resolve("hung"))) {
      Thread.sleep(20);
    }

    jar.process().children().forEach(ProcessHandle::destroy);

    jar.await().exitedWith(1);
    Jar.awaitGone(children);
  }

  @Test
  void aBadPluginGetsOneLine() throws Exception {
    // Its superclass is not in the jar.
    Jar.run(folder, "list --plugin", plugin(Hanging.class))
        .wasRefused("plugin.jar", "PluginIT$Mine");
    Jar.run(folder, "list --plugin", Jar.PATH).wasRefused("enters no pool");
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
