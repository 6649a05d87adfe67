package dev.millrace.spring;

import org.springframework.context.SmartLifecycle;

/**
 * Takes a step once, before anything else starts. By then Spring has made Boot's executor, which is
 * lazy, and the application has bound its meters.
 */
final class StartupStep implements SmartLifecycle {
  private final Runnable step;
  private volatile boolean taken;

  StartupStep(Runnable step) {
    this.step = step;
  }

  @Override
  public int getPhase() {
    return Integer.MIN_VALUE;
  }

  @Override
  public void start() {
    taken = true;
    step.run();
  }

  @Override
  public boolean isRunning() {
    return taken; // Spring does not start what is running, so a restart does not repeat the step.
  }

  @Override
  public void stop() {}
}
