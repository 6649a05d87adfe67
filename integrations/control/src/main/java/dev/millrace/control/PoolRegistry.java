package dev.millrace.control;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.millrace.control.internal.Daemons;
import dev.millrace.control.internal.HostName;
import dev.millrace.control.internal.Text;
import dev.millrace.monitor.Alarms;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The named pools of one JVM. It changes their limits from {@linkplain #follow sources}, keeps a
 * history, and raises alarms, for a {@link Console} and for {@link
 * dev.millrace.control.notify.Notifications}.
 *
 * <pre>{@code
 * PoolRegistry registry = new PoolRegistry();
 * registry.register("orders", orders);
 * registry.follow(ConfigSource.file(Path.of("pools.properties"))); // orders.maxThreads=32
 * }</pre>
 *
 * <p>It is thread-safe. It has no thread until it follows a source or watches, and never shuts a
 * pool down.
 */
public final class PoolRegistry implements AutoCloseable {
  private static final Duration FIRST_ANSWER = Duration.ofSeconds(5);
  private static final int LONGEST_NAME = 200;

  private final Map<String, RegisteredPool> pools = new ConcurrentSkipListMap<>();
  private final List<FollowedSource> sources = new CopyOnWriteArrayList<>();
  private final List<Consumer<PoolEvent>> listeners = new CopyOnWriteArrayList<>();
  private final List<Consumer<RegisteredPool>> arrivals = new CopyOnWriteArrayList<>();
  private final Map<String, Ceilings> ceilings = new ConcurrentHashMap<>();
  private final AlarmRules rules = new AlarmRules(pools);
  private volatile Ceilings defaultCeilings = Ceilings.DEFAULT;
  private volatile @Nullable String instance;
  private final History history = new History(this::announce);
  private final Changes changes =
      new Changes(pools, name -> ceilings.getOrDefault(name, defaultCeilings), rules, history);
  private final UnwatchedPools unwatched = new UnwatchedPools();
  private final Sampler sampler;

  /** Null once it is closed. */
  @GuardedBy("this")
  private @Nullable Deque<AutoCloseable> parts = new ArrayDeque<>();

  /** Makes an empty registry. */
  public PoolRegistry() {
    this(Duration.ofSeconds(1));
  }

  PoolRegistry(Duration samplingPeriod) {
    sampler =
        new Sampler(
            samplingPeriod,
            pools.values(),
            rules,
            changes,
            this::announce,
            () -> unwatched.poll(this::offer));
  }

  /**
   * Adds a pool or a scheduler, Millrace's or any other. What the sources have said of that name
   * applies at once. It waits for a change in progress, so do not call it with a lock that a
   * registered pool's thread factory needs.
   *
   * @param name up to 200 characters
   * @param pool stays its owner's to shut down
   * @throws IllegalArgumentException if the name is registered already, is blank, or has control
   *     characters
   */
  public void register(String name, ThreadPoolExecutor pool) {
    register(name, ControlledPool.of(pool));
  }

  /**
   * Adds a pool of another kind, in the same way.
   *
   * @param name up to 200 characters
   * @param pool such as a {@link dev.millrace.control.tomcat.TomcatPool}
   * @throws IllegalArgumentException if the name is registered already, is blank, or has control
   *     characters
   */
  public void register(String name, ControlledPool pool) {
    add(name, requireNonNull(pool, "pool"), /* isOffered= */ false);
  }

  /**
   * Adds a pool that an integration has found, unless it is here already, or the application has
   * registered one of that name. It gives way to any later one of that name.
   *
   * @param name up to 200 characters
   * @param pool its adapter
   * @return whether it was added
   */
  public boolean offer(String name, ControlledPool pool) {
    return nameOf(pool.underlying()).isEmpty() && add(name, pool, /* isOffered= */ true);
  }

  /**
   * {@return the name under which a pool is registered, if it is}
   *
   * @param underlying the pool itself, and not its adapter
   */
  public Optional<String> nameOf(Object underlying) {
    return pools.values().stream()
        .filter(pool -> pool.underlying() == underlying)
        .map(RegisteredPool::name)
        .findFirst();
  }

  /**
   * Offers a pool once it is ready, and lists it as {@link #unwatched} until then.
   *
   * @param name up to 200 characters
   * @param reason why it is not watched yet, as a sentence
   * @param pool is asked now, and then each second while the registry {@linkplain #watch(Alarms)
   *     watches}. It must not block
   */
  public void offerLater(String name, String reason, Supplier<Optional<ControlledPool>> pool) {
    Optional<ControlledPool> ready = pool.get();
    if (ready.isPresent()) {
      offer(name, ready.get());
    } else {
      unwatched.put(name, reason, pool);
    }
  }

  /**
   * Lists a pool that can be neither watched nor steered, so that nobody looks for it in vain.
   *
   * @param name any
   * @param reason as a sentence
   */
  public void listUnwatched(String name, String reason) {
    unwatched.put(name, reason, Optional::empty);
  }

  /** {@return the pools that are known and not registered, by name, each with the reason} */
  public Map<String, String> unwatched() {
    Map<String, String> reasons = unwatched.reasons();
    reasons.keySet().removeIf(pools::containsKey);
    return reasons;
  }

  /**
   * Reports each pool that an {@link #offer} adds from now on, on the thread that adds it.
   *
   * @param listener what it throws is logged
   */
  public void onOffer(Consumer<RegisteredPool> listener) {
    arrivals.add(requireNonNull(listener, "listener"));
  }

  /**
   * Forgets a pool, and clears its alarms.
   *
   * @param name any
   * @return whether there was one of that name
   */
  public boolean unregister(String name) {
    unwatched.remove(name);
    RegisteredPool pool = pools.remove(name);
    if (pool != null) {
      sampler.retire(pool);
    }
    return pool != null;
  }

  /** {@return the pools, by name} */
  public List<RegisteredPool> pools() {
    return List.copyOf(pools.values());
  }

  /**
   * {@return the pool of that name}
   *
   * @param name any
   */
  public Optional<RegisteredPool> pool(String name) {
    return Optional.ofNullable(pools.get(name));
  }

  /**
   * Sets how far a source, the console, {@link #change} or {@link #undo} may raise any pool. By
   * default threads may rise to {@link dev.millrace.policy.PoolLimits#DEFAULT_THREAD_CEILING}, and
   * a queue to any length. {@link Integer#MAX_VALUE} means no ceiling.
   *
   * <p>A pool that its owner made larger may stay so, shrink, and go back to what it had when it
   * was registered, or to what its owner last set. If its owner left its threads or its queue
   * without a bound, the queue can be shortened only with a {@code maxThreads} within the ceiling,
   * since a full queue starts threads.
   *
   * <p>A source whose document was refused has it tried again when it next reports.
   *
   * @param threads the highest {@code coreThreads} and {@code maxThreads}
   * @param queueCapacity the highest {@code queueCapacity}
   */
  public void setCeilings(int threads, int queueCapacity) {
    defaultCeilings = new Ceilings(threads, queueCapacity);
    sources.forEach(FollowedSource::reconsider);
  }

  /**
   * Gives one pool ceilings of its own.
   *
   * @param pool its name, which need not be registered yet
   * @param threads the highest {@code coreThreads} and {@code maxThreads}
   * @param queueCapacity the highest {@code queueCapacity}
   */
  public void setCeilings(String pool, int threads, int queueCapacity) {
    ceilings.put(pool, new Ceilings(threads, queueCapacity));
    sources.forEach(FollowedSource::reconsider);
  }

  /**
   * Names this JVM, for a document's keys under {@code instances.NAME}. Call it before {@link
   * #follow}.
   *
   * @param name one that stays the same over a restart. Case does not count
   */
  public void setInstance(String name) {
    if (requireNonNull(name, "name").isBlank()) {
      throw new IllegalArgumentException("An instance's name must not be blank");
    }
    instance = name.strip();
    sources.forEach(FollowedSource::reconsider);
  }

  /** {@return the name of this JVM, which is that of its host unless it has been set} */
  public String instance() {
    String name = instance;
    return name != null ? name : HostName.VALUE;
  }

  /**
   * Follows a source until the registry is closed. It waits up to five seconds for the first
   * answer.
   *
   * <p>Each document is checked whole, and applied whole or not at all. Only the keys that differ
   * from the source's last accepted document are applied. So the latest change to a limit wins,
   * wherever it was made, and removing a key leaves its limit as it is. A refusal is logged and
   * kept in the {@link #history}.
   *
   * <p>The pools change one after another. If one fails to change, those before it get their old
   * limits back. A refused document is not tried again until it changes, or the ceilings do. A
   * source that is emptied, deleted or out of reach changes nothing. Keys for a pool that is not
   * registered are logged, and apply when it is.
   *
   * @param source such as {@link ConfigSource#file}
   * @throws IllegalStateException if the registry is closed
   */
  public void follow(ConfigSource source) {
    FollowedSource followed = new FollowedSource(source, this::instance, changes, history);
    closeWithRegistry(followed::close);
    AutoCloseable reports = source.start(followed.listener());
    sources.add(followed);
    closeWithRegistry(reports);
    followed.awaitFirstAnswer(FIRST_ANSWER);
  }

  /**
   * Changes limits and alarms' thresholds, all of them or none.
   *
   * @param source names the caller in the history
   * @param values with keys such as {@code orders.maxThreads} and {@code orders.alarms.waitAbove},
   *     or {@code alarms.waitAbove} for every pool
   * @return the change, or nothing if the pools already had those limits
   * @throws RefusedChangeException also if a pool is not registered, or an earlier change holds it
   *     up for three seconds
   */
  public Optional<Change> change(String source, Map<String, String> values) {
    return changes.change(source, () -> Document.ofChange(source, values));
  }

  /**
   * Gives the limits of a change their old values, as a new change.
   *
   * @param id from {@link Change#id}
   * @param source names the caller in the history
   * @return the new change
   * @throws RefusedChangeException if one of those limits now has another value, or the change is
   *     no longer in the history
   */
  public Change undo(long id, String source) {
    return changes.undo(id, source);
  }

  /**
   * {@return the last 500 changes and refusals, the newest first}
   *
   * <p>It includes the changes that the registry has noticed on the pools themselves.
   */
  public List<Change> history() {
    return history.list();
  }

  /**
   * Starts to read every pool once a second, and to raise these alarms. A console or a {@linkplain
   * #subscribe subscriber} starts that too, with {@link Alarms#defaults} unless others are set
   * here. They are logged to {@code dev.millrace.control}, and the listener of the {@code Alarms}
   * is not used. A threshold that a change has set stays as it is.
   *
   * <p>A pool that is not Millrace's gets the alarms for what shows from outside, such as a filling
   * queue and every worker busy. A gap of over two seconds between readings, as from a pause of the
   * JVM, does not count towards an alarm.
   *
   * @param alarms for every pool that has none of its own
   */
  public void watch(Alarms alarms) {
    rules.set(requireNonNull(alarms, "alarms"));
    sampler.start();
  }

  /**
   * Does the same, and gives one pool alarms of its own.
   *
   * @param pool its name, which need not be registered yet
   * @param alarms for that pool
   */
  public void watch(String pool, Alarms alarms) {
    rules.set(pool, requireNonNull(alarms, "alarms"));
    sampler.start();
  }

  /**
   * Reports alarms, their clearing, changes and sources' refusals, and starts to {@linkplain
   * #watch(Alarms) watch}.
   *
   * @param listener must return at once, since changes and alarms wait for it. If it answers a
   *     change with another, or registers a pool, it must do so on another thread
   * @return what ends the reports
   */
  public Runnable subscribe(Consumer<PoolEvent> listener) {
    Consumer<PoolEvent> own = event -> listener.accept(event);
    listeners.add(own);
    sampler.start();
    return () -> listeners.remove(own);
  }

  /**
   * Has {@link #close} close something else too, such as a client. What was added last is closed
   * first.
   *
   * @param part must bear being closed twice
   * @throws IllegalStateException if the registry is closed; the part has then been closed
   */
  public void closeWithRegistry(AutoCloseable part) {
    synchronized (this) {
      if (parts != null) {
        parts.addFirst(part);
        return;
      }
    }
    closeOrLog(part);
    throw new IllegalStateException("The registry is closed");
  }

  /**
   * Stops its sources, consoles and notifications, and their threads. The pools keep running.
   *
   * <p>A thread that is stuck in a mail server, or in a channel of the application's, lasts until
   * that call returns.
   */
  @Override
  public void close() {
    Deque<AutoCloseable> open;
    synchronized (this) {
      open = requireNonNullElse(parts, new ArrayDeque<>());
      parts = null;
    }
    sources.forEach(
        FollowedSource::close); // No change may come after the notifications have ended.
    sampler.close();
    open.forEach(PoolRegistry::closeOrLog);
  }

  void startWatching() {
    sampler.start();
  }

  List<FollowedSource> sources() {
    return sources;
  }

  private boolean add(String name, ControlledPool adapter, boolean isOffered) {
    if (requireNonNull(name, "name").isBlank()
        || name.length() > LONGEST_NAME
        || !name.equals(Text.oneLine(name).strip())) {
      throw new IllegalArgumentException(
          "A pool's name needs 1 to 200 characters, with no control character and no space at either end, but is \""
              + Text.cut(Text.oneLine(name), LONGEST_NAME)
              + "\"");
    }
    RegisteredPool pool = new RegisteredPool(name, adapter, isOffered, rules);
    RegisteredPool loser = changes.register(pool);
    if (loser == pool) {
      return false;
    }
    if (loser != null) {
      sampler.retire(loser);
    }
    unwatched.remove(name);
    if (isOffered) {
      tell(arrivals, pool);
    }
    return true;
  }

  private void announce(PoolEvent event) {
    tell(listeners, event);
  }

  private static <T> void tell(List<Consumer<T>> listeners, T event) {
    for (Consumer<T> listener : listeners) {
      try {
        listener.accept(event);
      } catch (RuntimeException | Error failure) {
        Daemons.LOG.log(System.Logger.Level.ERROR, "A subscriber threw at: " + event, failure);
      }
    }
  }

  private static void closeOrLog(AutoCloseable part) {
    try {
      part.close();
    } catch (Exception | Error failure) {
      Daemons.LOG.log(
          System.Logger.Level.ERROR, "A part of a registry could not be closed", failure);
    }
  }
}
