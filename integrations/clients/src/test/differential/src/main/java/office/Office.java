package office;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.task.AsyncTaskExecutor;
import org.springframework.scheduling.annotation.EnableAsync;
import org.springframework.scheduling.annotation.EnableScheduling;

/**
 * An application that has no property under {@code millrace}, and writes down how its tasks fare.
 * Each fact must be the same in every run, whatever the timing.
 */
@Configuration(proxyBeanMethods = false)
@EnableAutoConfiguration
@EnableAsync
@EnableScheduling
public class Office {
  static final String EXECUTION = "spring.task.execution.";
  static final String SCHEDULING = "spring.task.scheduling.";

  private static final List<String> FACTS = new ArrayList<>();

  /** Takes the file for the facts, and then the topics. */
  public static void main(String[] args) throws Exception {
    try {
      for (String topic : List.of(args).subList(1, args.length)) {
        switch (topic) {
          case "identity" -> Identity.observe();
          case "admission" -> Admission.observe();
          case "customizing" -> Customizing.observe();
          case "closing" -> Closing.observe();
          default -> throw new IllegalArgumentException(topic);
        }
      }
      fact("the end", "reached");
    } catch (Throwable failure) {
      failure.printStackTrace();
    }
    Files.write(Path.of(args[0]), FACTS);
    Runtime.getRuntime().halt(0);
  }

  static ConfigurableApplicationContext start(List<Class<?>> beans, String... properties) {
    return new SpringApplicationBuilder(Office.class)
        .sources(beans.toArray(Class<?>[]::new))
        .registerShutdownHook(false)
        .properties(
            "spring.main.web-application-type=none",
            "spring.main.banner-mode=off",
            "logging.level.root=warn")
        .run(Stream.of(properties).map(property -> "--" + property).toArray(String[]::new));
  }

  static AsyncTaskExecutor executorOf(ConfigurableApplicationContext context) {
    return context.getBean("applicationTaskExecutor", AsyncTaskExecutor.class);
  }

  static synchronized void fact(String name, Object value) {
    FACTS.add(name + ": " + value);
  }

  /** Returns the step's result, or the name of what it threw. */
  static String outcome(Callable<?> step) {
    try {
      return String.valueOf(step.call());
    } catch (Exception failure) {
      return failure.getClass().getSimpleName();
    }
  }

  static void until(Callable<Boolean> condition) throws Exception {
    long deadline = System.nanoTime() + 60_000_000_000L;
    while (!condition.call()) {
      if (System.nanoTime() - deadline > 0) {
        throw new IllegalStateException("It did not happen within a minute");
      }
      Thread.sleep(2);
    }
  }
}
