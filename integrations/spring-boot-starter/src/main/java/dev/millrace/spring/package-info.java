/**
 * Spring Boot's auto-configuration for Millrace. An application needs only its properties, and
 * perhaps a {@link dev.millrace.spring.PoolCustomizer} or a {@link
 * dev.millrace.spring.SchedulerCustomizer}. The other types are public only because Spring needs
 * that, and are not part of the API.
 *
 * <h2>Boot's executor and scheduler</h2>
 *
 * <p>The starter replaces only the beans that Boot would make, so it stands back where the
 * application has an executor of its own. A named pool does not count as one. Boot's builder and
 * customizer beans still apply, and the threads have the application's class loader. A bound on the
 * scheduler refuses new timers, and never ends a periodic or cron task.
 *
 * <p>With Boot's virtual threads, {@code millrace.task-executor.max-threads} replaces Boot's {@code
 * concurrency-limit}, and the executor then takes the other properties too. Boot's scheduler for
 * virtual threads has no pool. A property that has no effect is named in the log.
 *
 * <h2>Calls and their futures</h2>
 *
 * <p>A call of an {@code @Async} or {@code @Scheduled} method, or of an asynchronous listener, is
 * labelled with its class and method. One that throws counts once as failed, and Spring's handlers
 * still get the failure.
 *
 * <p>If the future of an {@code @Async} call times out or is cancelled, the task does not start,
 * and its place is free. Cancelling a {@code CompletableFuture} interrupts nothing. If the pool
 * drops the task, the future is cancelled, and a {@code CompletableFuture} from an executor has the
 * {@code TaskDroppedException} as the cause. A call that has waited longer than {@code
 * expire-after} is dropped whatever it returns, and that is logged to {@code dev.millrace.tasks}.
 *
 * <h2>Names in the registry</h2>
 *
 * <p>A bean joins under its name, and a lazy one when it is made. The other pools are {@code
 * tomcat}, {@code jetty}, {@code grpc}, {@code dubbo-provider-PORT} and {@code dubbo-consumer}.
 * What an {@code AsyncConfigurer} makes joins as {@code asyncExecutor} at its first call, and the
 * JVM's common pool as {@code commonPool} at its first task. If a bean has such a name, the pool's
 * gets a prefix, as in {@code embeddedTomcat}. Dubbo's pools get none.
 *
 * <p>Each pool's meters have its name as the tag {@code name}. To bind your own with more tags, do
 * so before the context has started, since Prometheus takes one set of tags for a name.
 *
 * <h2>The application's own pools</h2>
 *
 * <p>They keep their engine, and get a diagnosis, and labels and failures for their {@code @Async}
 * methods. Their properties are {@code alarms} and the limits that they can change live. A {@code
 * ThreadPoolTaskExecutor} also takes {@code queue-capacity} at the start. Any other property stops
 * the start.
 *
 * <p>After a live change the bean reports its new sizes, and a {@code @RefreshScope} bean is
 * followed into its new pool. A refresh that makes or binds the bean anew keeps what the properties
 * and sources say, but not a change from the console.
 *
 * <h2>Properties</h2>
 *
 * <p>A refresh also applies the counterparts of the live properties under {@code spring.task}. A
 * change to a property that needs a restart is logged. Removing a property restores its default, or
 * what the application's own bean had, unless that is above a ceiling. A property under {@code
 * millrace.instances.NAME} overrides the general one of the same file, at the start too.
 *
 * <p>An empty value means that the property is not set, even if a file of lower precedence sets it.
 * {@code off} needs no quotes in YAML. It turns off a bound in time, {@code queue-weight}, {@code
 * slack}, an alarm's threshold, or {@code alarms} as a whole.
 *
 * <p>{@code MILLRACE_POOLS_ORDER_SYNC_MAX_THREADS} and {@code MILLRACE_POOLS_ORDERSYNC_MAXTHREADS}
 * both change the pool {@code order-sync}. A variable that names no property is ignored, as are
 * Kubernetes' service links. Pools are defined at the start even after {@code
 * spring-boot:process-aot}, so their properties need no new build.
 *
 * <h2>Shutdown</h2>
 *
 * <p>Spring shuts down Boot's executor and scheduler, and the application's own pools. Named pools
 * drain together, in three steps that share {@code millrace.shutdown-timeout}:
 *
 * <ol>
 *   <li>Periodic and cron tasks do not start again.
 *   <li>The close waits until the named pools, Spring's executors and schedulers, and any {@code
 *       MillraceExecutor} bean are idle. So a task can hand work to any pool that is open. A named
 *       scheduler's timer counts as work if it runs once and is due within the limit.
 *   <li>The named pools stay open while beans are destroyed. What a {@code @PreDestroy} method
 *       hands to them ends before the next {@code AutoCloseable} or {@code DisposableBean} is
 *       closed. They shut down last, and timers that are left are cancelled and logged.
 * </ol>
 *
 * <p>With no named pool, setting the time-out turns on the first two steps for Boot's executor. A
 * task that never ends takes the whole limit, and so does one that calls {@code System.exit}.
 * Stopping or pausing the context does not pause a named pool.
 *
 * <h2>Limits</h2>
 *
 * <ul>
 *   <li>Through an executor that wraps each task, as Spring Security's does, a call on a pool of
 *       the starter's is labelled and counted. But its future is not tied to its task, and it never
 *       expires. Through such an executor around the application's own bean, the call is not seen.
 *   <li>The application's own bean cannot say that its rejection policy has discarded a task, so
 *       that future never ends, as without the starter. It frees the place of a cancelled call only
 *       for a {@code CompletableFuture}, among the first 10,000 of its queue, and not behind an AOP
 *       proxy.
 *   <li>These failures never reach the pool, and are not counted: a {@code @Scheduled} method's
 *       failed {@code Mono}, a failure on the application's own scheduler bean, and a listener's
 *       under a multicaster that has an error handler.
 *   <li>{@code @Async} in AspectJ mode gets no labels.
 * </ul>
 */
@NullMarked
package dev.millrace.spring;

import org.jspecify.annotations.NullMarked;
