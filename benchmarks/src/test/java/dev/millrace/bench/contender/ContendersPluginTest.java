package dev.millrace.bench.contender;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ContendersPluginTest {
  private final ClassLoader original = Thread.currentThread().getContextClassLoader();

  @TempDir Path classPath;
  private URLClassLoader loader;

  @AfterEach
  void uninstall() throws IOException {
    Thread.currentThread().setContextClassLoader(original);
    loader.close();
  }

  @Test
  void listsAPluginLastAndStartsItByName() throws Exception {
    install(Good.class.getName());

    List<Contender> all = Contenders.all();
    Contender plugin = all.get(all.size() - 1);
    assertThat(plugin.id()).isEqualTo("my-pool-2");
    assertThat(plugin.role()).isEqualTo(Role.PLUGIN);
    assertThat(plugin.lacks()).containsExactly(Ability.BOUND);
    assertThat(plugin.about()).startsWith("Two lines").hasSize(70);
    ContenderFixture fixture = new ContenderFixture("my-pool-2", 1);
    fixture.holdWorkers();
    fixture.end();
  }

  @Test
  void refusesAnIdThatAnotherPluginHas() throws IOException {
    assertRefused(Twin.class.getName(), "already taken", Good.class.getName());
  }

  @Test
  void refusesABuiltInId() throws IOException {
    assertRefused(Taken.class.getName(), "already taken");
  }

  @Test
  void refusesAnIdThatIsNoFileName() throws IOException {
    assertRefused(Escaping.class.getName(), "lower-case letters");
  }

  @Test
  void refusesAnIdThatIsTooLong() throws IOException {
    assertRefused(TooLong.class.getName(), "1 to 40");
  }

  @Test
  void refusesANullId() throws IOException {
    assertRefused(Nameless.class.getName(), "id() returned null");
  }

  @Test
  void reportsAMissingClass() throws IOException {
    assertRefused("example.Missing", "not found");
  }

  @Test
  void reportsAClassThatIsNoProvider() throws IOException {
    assertRefused(ContenderFixture.class.getName(), "not a subtype");
  }

  @Test
  void reportsAConstructorThatThrows() throws IOException {
    assertRefused(Throwing.class.getName(), "no licence");
  }

  @Test
  void reportsAClassFileThatCannotBeLinked() throws IOException {
    Files.writeString(classPath.resolve("Corrupt.class"), "not a class file");

    assertRefused("Corrupt", "ClassFormatError");
  }

  private void assertRefused(String provider, String cause, String... earlier) throws IOException {
    install(String.join("\n", earlier) + "\n" + provider);

    assertThatIllegalArgumentException()
        .isThrownBy(Contenders::all)
        .withMessageContainingAll(provider, cause)
        .withMessageNotContaining("\n");
  }

  private void install(String providers) throws IOException {
    Path services = Files.createDirectories(classPath.resolve("META-INF/services"));
    Files.writeString(services.resolve(PoolProvider.class.getName()), providers);
    loader = new URLClassLoader(new URL[] {classPath.toUri().toURL()}, original);
    Thread.currentThread().setContextClassLoader(loader);
  }

  abstract static class Base implements PoolProvider {
    @Override
    public ExecutorService start(PoolSpec spec) {
      return Executors.newFixedThreadPool(spec.workers(), spec.threadFactory());
    }
  }

  public static final class Good extends Base {
    @Override
    public String id() {
      return "my-pool-2";
    }

    @Override
    public String about() {
      return "Two\nlines" + ", and long".repeat(10);
    }

    @Override
    public Set<Ability> lacks() {
      return Set.of(Ability.BOUND);
    }
  }

  public static final class Twin extends Base {
    @Override
    public String id() {
      return "my-pool-2";
    }
  }

  public static final class Taken extends Base {
    @Override
    public String id() {
      return "jetty";
    }
  }

  public static final class Escaping extends Base {
    @Override
    public String id() {
      return "../Up\nthere";
    }
  }

  public static final class TooLong extends Base {
    @Override
    public String id() {
      return "x".repeat(41);
    }
  }

  public static final class Nameless extends Base {
    @Override
    public String id() {
      return null;
    }
  }

  public static final class Throwing extends Base {
    public Throwing() {
      throw new IllegalStateException("no\nlicence");
    }

    @Override
    public String id() {
      return "throwing";
    }
  }
}
