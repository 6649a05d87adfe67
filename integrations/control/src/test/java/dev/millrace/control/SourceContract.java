package dev.millrace.control;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.MillraceExecutor;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What every source must do. A subclass supplies the place where the document is kept. */
abstract class SourceContract {
  @AutoClose final Fixture fixture = new Fixture();
  @TempDir Path folder;

  /** Starts the server, and returns a source for a document that does not exist yet. */
  abstract ConfigSource start() throws Exception;

  abstract void setMaxThreads(String value) throws Exception;

  abstract void delete() throws Exception;

  /** Stops the server, and starts it again with a value that no client has been told of. */
  abstract void restartWithMaxThreads(String value) throws Exception;

  abstract void stop() throws Exception;

  @AfterEach
  final void stopAll() throws Exception {
    fixture.registry.close();
    stop();
  }

  @Test
  @Tag("slow")
  final void thePoolFollowsItsDocument() throws Exception {
    MillraceExecutor pool = fixture.pool("orders");
    ConfigSource source = start();
    setMaxThreads("10");

    fixture.registry.follow(source);
    Fixture.until("the first value applies", () -> pool.getMaximumPoolSize() == 10);

    setMaxThreads("11");
    Fixture.until("a change applies", () -> pool.getMaximumPoolSize() == 11);

    setMaxThreads("many");
    Fixture.until("a bad value is refused", () -> !fixture.refusals().isEmpty());
    assertThat(fixture.refusals())
        .singleElement()
        .asString()
        .contains(source.name(), "orders.maxThreads=many");

    delete();
    Fixture.until(
        "the deletion is seen",
        () -> fixture.sourceStatus().contains("the pools stay as they are"));
    assertThat(pool.getMaximumPoolSize()).isEqualTo(11);

    setMaxThreads("12");
    Fixture.until("a new document applies", () -> pool.getMaximumPoolSize() == 12);

    restartWithMaxThreads("13");
    Fixture.until("a change during the restart applies", () -> pool.getMaximumPoolSize() == 13);

    // Without a watch, the reads that come every 30 seconds could not bring five changes in time.
    AtomicInteger sent = new AtomicInteger(13);
    Fixture.until(
        "the watch works again",
        () -> {
          int applied = pool.getMaximumPoolSize();
          if (applied == sent.get() && applied < 18) {
            setMaxThreads(String.valueOf(sent.incrementAndGet()));
          }
          return applied == 18;
        });

    fixture.registry.close();
    assertThat(fixture.registry.history())
        .filteredOn(change -> change.outcome() == Change.Outcome.APPLIED)
        .map(change -> change.entries().get(0).to())
        .containsExactly("18", "17", "16", "15", "14", "13", "12", "11", "10");
    assertThat(Thread.getAllStackTraces().keySet())
        .map(Thread::getName)
        .doesNotContain("millrace-source");
  }

  static String document(String maxThreads) {
    return "# Größe der Pools\norders.maxThreads=" + maxThreads + "\n";
  }
}
