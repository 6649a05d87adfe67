package dev.millrace.tune;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.io.IOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Modifier;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executors;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeoutException;
import java.util.random.RandomGenerator;

/** A user's own {@code Runnable} or {@code Callable}. All threads share one instance of it. */
public final class UserJob extends Job {
  private final Class<?> type;
  private final Callable<?> task;

  private UserJob(Class<?> type, Callable<?> task) {
    this.type = type;
    this.task = task;
  }

  /**
   * Loads a class, apart from this jar's libraries, and makes its instance.
   *
   * @param nanos the longest that its initializers may take
   * @throws BadTuningException if it cannot serve as a task
   */
  public static UserJob load(String name, List<Path> classPath, long nanos)
      throws IOException, InterruptedException {
    List<URL> urls = new ArrayList<>();
    for (Path entry : classPath) {
      urls.add(entry.toUri().toURL());
    }
    // It stays open, since an abandoned task may go on loading classes.
    ClassLoader loader =
        new URLClassLoader(urls.toArray(URL[]::new), ClassLoader.getPlatformClassLoader());
    FutureTask<UserJob> making = new FutureTask<>(() -> make(Class.forName(name, false, loader)));
    newThread(making, loader).start();
    try {
      return making.get(nanos, NANOSECONDS);
    } catch (TimeoutException e) {
      making.cancel(true);
      throw new BadTuningException(
          "--task " + name + ": its constructor did not return within " + Units.time(nanos));
    } catch (ExecutionException e) {
      throw new BadTuningException("--task " + name + ": " + explain(requireNonNull(e.getCause())));
    }
  }

  static UserJob make(Class<?> type) throws ReflectiveOperationException {
    if (!Runnable.class.isAssignableFrom(type) && !Callable.class.isAssignableFrom(type)) {
      throw new BadTuningException("it is neither a Runnable nor a Callable");
    }
    if (Modifier.isAbstract(type.getModifiers())) {
      throw new BadTuningException("it is abstract");
    }
    Constructor<?> constructor = type.getDeclaredConstructor();
    constructor.setAccessible(true);
    Object task = constructor.newInstance();
    return new UserJob(
        type,
        task instanceof Callable<?> callable ? callable : Executors.callable((Runnable) task));
  }

  private static String explain(Throwable failure) {
    if (failure instanceof BadTuningException) {
      return String.valueOf(failure.getMessage());
    }
    if (failure instanceof ClassNotFoundException) {
      return "no such class on the --class-path";
    }
    if (failure instanceof NoSuchMethodException) {
      return "it needs a constructor without parameters";
    }
    if (failure instanceof InvocationTargetException
        || failure instanceof ExceptionInInitializerError) {
      return "making it threw " + failure.getCause();
    }
    return "it could not be loaded: " + failure;
  }

  @Override
  String name() {
    return type.getName();
  }

  @Override
  TaskProfile profile(Goal goal, long nanos) throws InterruptedException, Obstacle.FoundException {
    return new Calibration(task, this::newThread, goal).measure(nanos);
  }

  /** Nothing shows which part of the task is spent downstream, so all of it counts. */
  @Override
  Callable<?> next(RandomGenerator random, Downstream downstream) {
    return () -> downstream.call(task);
  }

  @Override
  ClassLoader loader() {
    return type.getClassLoader();
  }
}
