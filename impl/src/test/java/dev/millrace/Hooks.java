package dev.millrace;

import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** What a test has a pool's overridable methods do. Each may be replaced while the pool runs. */
final class Hooks {
  volatile Consumer<Runnable> execute = task -> {};
  volatile Consumer<Runnable> newTaskFor = future -> {};
  volatile BiConsumer<Thread, Runnable> beforeExecute = (thread, task) -> {};
  volatile BiConsumer<Runnable, Throwable> afterExecute = (task, failure) -> {};
  volatile Runnable terminated = () -> {};
}
