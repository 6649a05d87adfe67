package dev.millrace.bench.run;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The launchers of a run: as many for each build as it has had forks alive at once. */
final class Launchers implements AutoCloseable {
  private final Duration timeout;

  @GuardedBy("this")
  private final Map<Side, List<ForkLauncher>> bySide = new HashMap<>();

  @GuardedBy("this")
  private boolean closed;

  Launchers(Duration timeout) {
    this.timeout = timeout;
  }

  /** Returns a build's launcher with this number, counted from 0. */
  synchronized ForkLauncher get(Side side, int number) throws IOException, InterruptedException {
    if (closed) {
      throw new InterruptedException();
    }
    List<ForkLauncher> own = bySide.computeIfAbsent(side, any -> new ArrayList<>());
    while (own.size() <= number) {
      own.add(new ForkLauncher(side.target(), timeout));
    }
    return own.get(number);
  }

  /** Kills every fork. Any thread may call it. */
  @Override
  public synchronized void close() {
    closed = true;
    bySide.values().forEach(own -> own.forEach(ForkLauncher::close));
  }
}
