package dev.millrace.concurrent;

import static java.util.Objects.requireNonNull;

import java.security.AccessController;
import java.security.PrivilegedAction;
import java.util.concurrent.ThreadFactory;
import org.jspecify.annotations.Nullable;

/**
 * What a pool's threads take from the thread that built the pool: its context class loader and its
 * group. By default a new thread inherits those from the thread that creates it, which could be any
 * submitter.
 */
public final class ThreadOrigin {
  /**
   * Before Java 24, a new thread keeps alive the class loaders of all frames on its creator's
   * stack.
   */
  private static final boolean THREADS_KEEP_STACK = Runtime.version().feature() < 24;

  private final @Nullable ClassLoader loader;
  private final ThreadGroup group;

  private ThreadOrigin(@Nullable ClassLoader loader, ThreadGroup group) {
    this.loader = loader;
    this.group = group;
  }

  /** Returns the origin for a pool that the calling thread is building. */
  public static ThreadOrigin ofCurrentThread() {
    Thread current = Thread.currentThread();
    ThreadGroup group = current.getThreadGroup();
    // A worker in the group of the virtual threads would be taken for one, and never spin.
    return new ThreadOrigin(
        current.getContextClassLoader(),
        VirtualThreads.seemsVirtual(current) ? group.getParent() : group);
  }

  /** Returns an unnamed thread of normal priority that inherits no thread-local value. */
  @SuppressWarnings("ThreadPriorityCheck")
  public Thread newThread(Runnable body, boolean daemon) {
    Thread thread = requireNonNull(withoutCallersStack(() -> newThreadIn(group, body)));
    thread.setContextClassLoader(loader);
    thread.setDaemon(daemon);
    thread.setPriority(Thread.NORM_PRIORITY);
    return thread;
  }

  /** Returns a factory of unnamed virtual threads that inherit none either. It needs Java 21. */
  public ThreadFactory virtualThreads() {
    ThreadFactory factory = VirtualThreads.factoryWithoutValues();
    return body -> {
      Thread thread = factory.newThread(body);
      thread.setContextClassLoader(loader);
      return thread;
    };
  }

  /**
   * Calls a user's factory with the origin's class loader in place. The thread inherits that
   * loader, unless the factory chooses another.
   */
  @Nullable Thread newThreadFrom(ThreadFactory factory, Runnable body) {
    Thread current = Thread.currentThread();
    ClassLoader own = current.getContextClassLoader();
    boolean swapped = own != loader && trySetLoader(current, loader);
    try {
      return withoutCallersStack(() -> factory.newThread(body));
    } finally {
      if (swapped) {
        trySetLoader(current, own);
      }
    }
  }

  private static Thread newThreadIn(ThreadGroup group, Runnable body) {
    try {
      return new Thread(group, body, "", 0, /* inheritThreadLocals= */ false);
    } catch (IllegalThreadStateException destroyed) {
      // Java 17 destroys a daemon group when its last thread ends, but never the root group.
      return newThreadIn(group.getParent(), body);
    }
  }

  private static boolean trySetLoader(Thread thread, @Nullable ClassLoader loader) {
    try {
      thread.setContextClassLoader(loader);
      return true;
    } catch (SecurityException refused) {
      return false; // Some of the JDK's own threads refuse, such as those of a Cleaner.
    }
  }

  @SuppressWarnings("removal") // It is not called on the versions that may lack it.
  private static @Nullable Thread withoutCallersStack(PrivilegedAction<@Nullable Thread> make) {
    return THREADS_KEEP_STACK ? AccessController.doPrivileged(make) : make.run();
  }
}
