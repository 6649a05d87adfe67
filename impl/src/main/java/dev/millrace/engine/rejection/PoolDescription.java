package dev.millrace.engine.rejection;

import dev.millrace.engine.Engine;
import java.util.concurrent.ThreadPoolExecutor;
import org.jspecify.annotations.Nullable;

/**
 * A pool's {@code toString}, for the message of a rejection. That visits every worker, so in a
 * flood a wide pool reuses it for a moment.
 */
final class PoolDescription {
  private static final int FEW_WORKERS = 64;

  /** It is reused for about a thousand times as long as the visits take. */
  private static final long LIFE_NANOS_PER_WORKER = 10_000;

  private record Text(String text, long madeAt) {}

  private final ThreadPoolExecutor pool;
  private final Engine engine;

  /** Any submitter may replace it. */
  private volatile @Nullable Text recent;

  PoolDescription(ThreadPoolExecutor pool, Engine engine) {
    this.pool = pool;
    this.engine = engine;
  }

  String get() {
    int workers = engine.slots();
    if (workers <= FEW_WORKERS || engine.isShutdown()) {
      return pool.toString();
    }
    long now = System.nanoTime();
    Text text = recent;
    if (text == null || now - text.madeAt > workers * LIFE_NANOS_PER_WORKER) {
      text = new Text(pool.toString(), now);
      recent = text;
    }
    return text.text;
  }
}
