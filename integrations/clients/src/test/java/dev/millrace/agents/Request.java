package dev.millrace.agents;

import com.alibaba.ttl.TransmittableThreadLocal;
import io.opentelemetry.api.baggage.Baggage;
import io.opentelemetry.context.Scope;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;

/** A request's user, in each context that the system property {@code contexts} names. */
final class Request {
  private static final boolean TTL = System.getProperty("contexts").contains("ttl");
  private static final boolean OTEL = System.getProperty("contexts").contains("otel");

  static final ThreadLocal<String> USER = new TransmittableThreadLocal<>();

  private Request() {}

  @SuppressWarnings("try")
  static <T> T of(String user, Callable<T> body) throws Exception {
    USER.set(user);
    try (Scope unused = Baggage.builder().put("user", user).build().makeCurrent()) {
      return body.call();
    } finally {
      USER.remove();
    }
  }

  static void executeAs(String user, Executor pool, Runnable task) throws Exception {
    of(user, Executors.callable(() -> pool.execute(task)));
  }

  /** Returns the calling thread's user, or both if the contexts disagree. */
  static String user() {
    Set<String> users = new LinkedHashSet<>();
    if (TTL) {
      users.add(String.valueOf(USER.get()));
    }
    if (OTEL) {
      users.add(String.valueOf(Baggage.current().getEntryValue("user")));
    }
    return String.join("+", users);
  }
}
