package dev.millrace.control.dubbo;

import static org.apache.dubbo.common.constants.CommonConstants.ALIVE_KEY;
import static org.apache.dubbo.common.constants.CommonConstants.CONSUMER_SIDE;
import static org.apache.dubbo.common.constants.CommonConstants.CORE_THREADS_KEY;
import static org.apache.dubbo.common.constants.CommonConstants.DEFAULT_ALIVE;
import static org.apache.dubbo.common.constants.CommonConstants.DEFAULT_QUEUES;
import static org.apache.dubbo.common.constants.CommonConstants.DEFAULT_THREADS;
import static org.apache.dubbo.common.constants.CommonConstants.DEFAULT_THREAD_NAME;
import static org.apache.dubbo.common.constants.CommonConstants.QUEUES_KEY;
import static org.apache.dubbo.common.constants.CommonConstants.THREADS_KEY;
import static org.apache.dubbo.common.constants.CommonConstants.THREAD_NAME_KEY;

import dev.millrace.MillraceExecutor;
import dev.millrace.policy.Growth;
import java.time.Duration;
import java.util.concurrent.Executor;
import org.apache.dubbo.common.URL;
import org.apache.dubbo.common.threadlocal.NamedInternalThreadFactory;
import org.apache.dubbo.common.threadpool.ThreadPool;
import org.apache.dubbo.common.threadpool.support.AbortPolicyWithReport;

/**
 * What Dubbo loads for {@code threadpool=millrace}. It reads Dubbo's {@code threads}, {@code
 * corethreads}, {@code queues} and {@code alive}, and starts threads before it queues. Threads,
 * rejections and defaults are those of Dubbo's own pools: 200 threads for a provider, no limit for
 * a consumer, and no queue.
 *
 * <p>Choose it with {@code dubbo.protocol.threadpool} or {@code dubbo.consumer.threadpool}. A pool
 * that starts with no queue cannot get one while it runs. Its tasks have no label by method. Dubbo
 * catches what a method throws, so the pool does not count that as a failure.
 */
public final class MillraceThreadPool implements ThreadPool {
  /** Dubbo calls this. */
  public MillraceThreadPool() {}

  @Override
  public Executor getExecutor(URL url) {
    String name =
        url.getParameter(
            THREAD_NAME_KEY,
            String.valueOf(url.getAttribute(THREAD_NAME_KEY, DEFAULT_THREAD_NAME)));
    int threads =
        url.getParameter(
            THREADS_KEY, CONSUMER_SIDE.equals(url.getSide()) ? Integer.MAX_VALUE : DEFAULT_THREADS);
    int queues = url.getParameter(QUEUES_KEY, DEFAULT_QUEUES);
    return MillraceExecutor.builder(name)
        .threads(url.getParameter(CORE_THREADS_KEY, 0), threads)
        .growth(Growth.THREADS_FIRST)
        .queueCapacity(queues < 0 ? Integer.MAX_VALUE : queues)
        .keepAlive(Duration.ofMillis(url.getParameter(ALIVE_KEY, DEFAULT_ALIVE)))
        .threadFactory(new NamedInternalThreadFactory(name, /* daemon= */ true))
        .rejection(new AbortPolicyWithReport(name, url))
        .timing()
        .build();
  }
}
