package dev.millrace.examples;

import dev.millrace.ManagedPool;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.Properties;
import java.util.function.Consumer;
import org.apache.curator.framework.recipes.cache.CuratorCache;

/** Connects a configuration centre to a pool. */
public final class LimitsFromZooKeeper {
  private LimitsFromZooKeeper() {}

  /** Has the pool take its limits from a node, now and whenever it changes. */
  public static void follow(CuratorCache node, ManagedPool pool, Consumer<Exception> log) {
    node.listenable()
        .addListener(
            (event, before, now) -> {
              if (now != null && now.getData() != null) {
                try {
                  Properties properties = new Properties();
                  properties.load(new ByteArrayInputStream(now.getData()));
                  pool.resize(limits -> limits.with(properties));
                } catch (IOException | IllegalArgumentException refused) {
                  log.accept(refused); // The pool stays as it was.
                }
              }
            });
    node.start();
  }
}
