package dev.millrace.support;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Wraps a queue to record a pool's calls on it and to run a step in the middle of one. A method is
 * named with its number of parameters, as in {@code poll/2}. Each step runs once.
 */
public final class TappedQueue {
  public static final String DRAIN = "drainTo/1";
  public static final String OFFER = "offer/1";
  public static final String TAKE = "take/0";
  public static final String TIMED_POLL = "poll/2";

  private final BlockingQueue<Runnable> delegate;
  private final Map<String, Action> before = new ConcurrentHashMap<>();
  private final Map<String, Action> after = new ConcurrentHashMap<>();
  private final Map<Thread, Set<String>> calls = new ConcurrentHashMap<>();

  /** Taps the given queue. */
  public TappedQueue(BlockingQueue<Runnable> delegate) {
    this.delegate = delegate;
  }

  /** Returns the queue to give to a pool. */
  @SuppressWarnings("unchecked") // The proxy forwards to a queue of this type.
  public BlockingQueue<Runnable> queue() {
    return (BlockingQueue<Runnable>)
        Proxy.newProxyInstance(
            TappedQueue.class.getClassLoader(),
            new Class<?>[] {BlockingQueue.class},
            (proxy, method, arguments) -> forward(method, arguments));
  }

  /** Runs the step as the method is next entered. */
  public void before(String method, Action step) {
    before.put(method, step);
  }

  /** Runs the step as the method next returns. */
  public void after(String method, Action step) {
    after.put(method, step);
  }

  /** The methods that the thread has called. */
  public Set<String> callsBy(Thread thread) {
    return calls.computeIfAbsent(thread, unused -> ConcurrentHashMap.newKeySet());
  }

  private Object forward(Method method, Object[] arguments) throws Throwable {
    String name = method.getName() + "/" + method.getParameterCount();
    callsBy(Thread.currentThread()).add(name);
    runIfSet(before.remove(name));
    try {
      Object result = method.invoke(delegate, arguments);
      runIfSet(after.remove(name));
      return result;
    } catch (InvocationTargetException e) {
      throw e.getCause();
    }
  }

  private static void runIfSet(Action step) {
    if (step != null) {
      step.runUnchecked();
    }
  }
}
