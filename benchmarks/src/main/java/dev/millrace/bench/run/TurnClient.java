package dev.millrace.bench.run;

import dev.millrace.bench.workload.SharedPool;
import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.Socket;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.infra.IterationParams;
import org.openjdk.jmh.profile.InternalProfiler;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.results.Result;
import org.openjdk.jmh.runner.IterationType;

/**
 * Runs inside a fork, and holds it between iterations until it is given a turn. JMH calls a
 * profiler off the clock, on its main thread, while the benchmark's threads are parked.
 *
 * <p>The fork sends {@link #READY} before each turn and {@link #DONE} after the last, and then
 * waits for {@link #GO}. With {@code --against}, another build installs and drives it.
 */
public final class TurnClient implements InternalProfiler {
  static final int READY = 'R';
  static final int DONE = 'D';
  static final int GO = 'G';

  /** The warm-up ends in turns too, so that the first measured one is like all the others. */
  private static final int WARM_UP_TURNS = 2;

  private final int port;
  private final int iterationsPerTurn;
  private @Nullable Socket controller;
  private int warmedUp;
  private int measured;

  /**
   * Is called by JMH, with the port of the {@link TurnServer}, a colon, and the iterations in one
   * turn.
   */
  public TurnClient(String options) {
    String[] parts = options.split(":", 2);
    port = Integer.parseInt(parts[0]);
    iterationsPerTurn = Integer.parseInt(parts[1]);
  }

  /**
   * Returns JMH's options that install this. Its time-out would count the waits, so it is lifted.
   */
  static List<String> options(int port, int iterationsPerTurn) {
    return List.of(
        "-prof", TurnClient.class.getName() + ":" + port + ":" + iterationsPerTurn, "-to", "1day");
  }

  @Override
  public String getDescription() {
    return "Takes turns with other forks";
  }

  @Override
  public void beforeIteration(BenchmarkParams benchmark, IterationParams iteration) {
    boolean warmUp = iteration.getType() == IterationType.WARMUP;
    int done = warmUp ? warmedUp++ : measured++;
    if (done % iterationsPerTurn != 0) {
      return;
    }
    try {
      SharedPool.endTurn();
      if (!warmUp || iteration.getCount() - done <= WARM_UP_TURNS * iterationsPerTurn) {
        BackgroundThreads.awaitRest();
        sendAndWait(READY);
      }
      SharedPool.beginTurn();
    } catch (InterruptedException e) {
      throw new IllegalStateException("The fork was interrupted between turns", e);
    }
  }

  /**
   * Waits once more after the last turn, so that this JVM does not exit during another fork's turn.
   */
  @Override
  public Collection<Result<?>> afterIteration(
      BenchmarkParams benchmark, IterationParams iteration, IterationResult result) {
    if (iteration.getType() == IterationType.MEASUREMENT && measured == iteration.getCount()) {
      sendAndWait(DONE);
    }
    return List.of();
  }

  private void sendAndWait(int message) {
    try {
      if (controller == null) {
        controller = new Socket(InetAddress.getLoopbackAddress(), port);
        controller.setTcpNoDelay(true);
      }
      controller.getOutputStream().write(message);
      if (controller.getInputStream().read() != GO) {
        throw new EOFException("The run has ended");
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
