package dev.millrace.bench.contender;

import static java.util.concurrent.TimeUnit.SECONDS;

import com.google.common.collect.MapMaker;
import com.google.common.util.concurrent.MoreExecutors;
import dev.millrace.MillraceExecutor;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Function;
import org.dromara.dynamictp.core.executor.OrderedDtpExecutor;
import org.threadly.concurrent.wrapper.KeyDistributedExecutor;

/** Pools that keep the order of each key's tasks. Each is a {@link KeyedExecutor}. */
final class KeyedPools {
  static final List<Contender> ALL =
      List.of(
          entry("millrace-keys", Role.SUBJECT, "perKey(1, the bound)", KeyedPools::millrace),
          entry(
              "guava-sequential",
              Role.BASELINE,
              "A map of Guava's sequential executors, over jdk-linked",
              spec -> guava(QueuePools.baseline(spec), new ConcurrentHashMap<>()),
              Ability.BOUND,
              Ability.FORGET),
          entry(
              "guava-weak",
              Role.PEER,
              "The same with weak values, so that it forgets idle keys",
              spec -> guava(QueuePools.baseline(spec), new MapMaker().weakValues().makeMap()),
              Ability.BOUND),
          entry(
              "guava-fork-join",
              Role.PEER,
              "A map of Guava's sequential executors, over fork-join",
              spec -> guava(ForkJoinPools.start(spec), new ConcurrentHashMap<>()),
              Ability.BOUND,
              Ability.FORGET),
          entry(
              "threadly-keys",
              Role.PEER,
              "Threadly's KeyDistributedExecutor, over jdk-linked",
              spec -> threadly(spec, Integer.MAX_VALUE),
              Ability.BOUND),
          entry(
              "threadly-turns",
              Role.PEER,
              "The same with one task of a key in each turn",
              spec -> threadly(spec, 1),
              Ability.BOUND),
          entry(
              "dynamictp-ordered",
              Role.PEER,
              "DynamicTp's OrderedDtpExecutor, which hashes keys onto its threads",
              KeyedPools::dynamicTp),
          entry(
              "jdk-hashed",
              Role.PEER,
              "Keys hashed onto the JDK's single-thread pools",
              KeyedPools::hashed));

  private KeyedPools() {}

  private static ExecutorService millrace(PoolSpec spec) {
    MillraceExecutor pool = QueuePools.builder(spec).perKey(1, spec.bound()).build();
    return new KeyedExecutor(pool, (key, task) -> pool.forKey(key).execute(task));
  }

  private static ExecutorService guava(ExecutorService pool, Map<Object, Executor> byKey) {
    Function<Object, Executor> create = key -> MoreExecutors.newSequentialExecutor(pool);
    return new KeyedExecutor(
        pool,
        (key, task) -> {
          Executor known = byKey.get(key); // It takes no lock, as computeIfAbsent may.
          (known != null ? known : byKey.computeIfAbsent(key, create)).execute(task);
        });
  }

  private static ExecutorService threadly(PoolSpec spec, int tasksPerTurn) {
    ExecutorService pool = QueuePools.baseline(spec);
    return new KeyedExecutor(pool, new KeyDistributedExecutor(pool, tasksPerTurn)::execute);
  }

  private static ExecutorService dynamicTp(PoolSpec spec) {
    OrderedDtpExecutor pool =
        new OrderedDtpExecutor(
            spec.workers(),
            spec.workers(),
            0,
            SECONDS,
            new LinkedBlockingQueue<>(spec.bound()),
            spec.threadFactory());
    pool.prestartAllCoreThreads();
    return new KeyedExecutor(pool, (key, task) -> pool.execute(task, key));
  }

  private static ExecutorService hashed(PoolSpec spec) {
    HashedPools pools = new HashedPools(spec);
    return new KeyedExecutor(pools, pools::execute);
  }

  private static Contender entry(
      String id,
      Role role,
      String about,
      Function<PoolSpec, ExecutorService> factory,
      Ability... lacks) {
    return BuiltIns.inFamily(Family.KEYED, id, role, about, factory, lacks);
  }
}
