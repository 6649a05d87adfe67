package dev.millrace;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What {@link MillraceExecutor} declares and inherits, on which frameworks and agents depend. */
class FacadeShapeTest {
  @Test
  void everyPublicMethodOfTheSuperclassIsOverridden() {
    List<String> required =
        Stream.of(ThreadPoolExecutor.class.getDeclaredMethods())
            .filter(method -> Modifier.isPublic(method.getModifiers()))
            .map(FacadeShapeTest::signature)
            .toList();

    assertThat(required).contains("toString[]");
    assertThat(MillraceExecutor.class.getDeclaredMethods())
        .extracting(FacadeShapeTest::signature)
        .containsAll(required);
  }

  @Test
  void methodsThatToolsRecogniseByTheirDeclaringClassAreInherited() {
    assertThat(MillraceExecutor.class.getDeclaredMethods())
        .extracting(Method::getName)
        .doesNotContain("close", "finalize", "submit", "invokeAny");
  }

  @Test
  void subclassesMayOverrideWhatTheyCouldBefore() {
    assertThat(MillraceExecutor.class).isNotFinal().hasSuperclass(ThreadPoolExecutor.class);
    assertThat(MillraceExecutor.class.getDeclaredMethods())
        .filteredOn(method -> !Modifier.isPrivate(method.getModifiers()))
        .noneMatch(method -> Modifier.isFinal(method.getModifiers()));
  }

  @Test
  void theSchedulerOverridesAllThatWouldReachItsSuperclassesState() {
    List<String> required =
        Stream.of(ThreadPoolExecutor.class, ScheduledThreadPoolExecutor.class)
            .flatMap(type -> Stream.of(type.getDeclaredMethods()))
            .filter(method -> Modifier.isPublic(method.getModifiers()))
            .map(FacadeShapeTest::signature)
            .toList();

    assertThat(MillraceScheduler.class.getDeclaredMethods())
        .extracting(FacadeShapeTest::signature)
        .containsAll(required)
        .doesNotContain("close[]", "finalize[]");
  }

  @Test
  void theQueueIsFinal() {
    assertThat(MillraceQueue.class).isFinal();
  }

  private static String signature(Method method) {
    return method.getName() + Arrays.toString(method.getParameterTypes());
  }
}
