package dev.millrace.stress.planted;

import static org.junit.platform.engine.discovery.DiscoverySelectors.selectClass;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectMethod;

import com.google.errorprone.annotations.Immutable;
import java.util.Arrays;
import java.util.List;
import org.junit.platform.engine.DiscoverySelector;

/**
 * A test of this module.
 *
 * @param test a class below {@code dev.millrace}, with {@code #method} if only one is meant
 * @param race for jcstress, which race
 */
@Immutable
record CatchingTest(String test, String race) {
  static CatchingTest junit(String test) {
    return new CatchingTest(test, "");
  }

  static CatchingTest jcstress(String race) {
    return new CatchingTest("stress.JcstressIT", race);
  }

  /** Returns the options for its JVM. A model check gets those that the POM gives it, for speed. */
  List<String> jvmOptions() {
    return test.contains("ModelTest")
        ? List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC")
        : List.of();
  }

  /** Fails if there is no such test. */
  DiscoverySelector selector() throws ClassNotFoundException {
    String[] parts = test.split("#", -1);
    Class<?> type = Class.forName("dev.millrace." + parts[0]);
    if (parts.length == 1) {
      return selectClass(type);
    }
    return selectMethod(
        type,
        Arrays.stream(type.getDeclaredMethods())
            .filter(method -> method.getName().equals(parts[1]))
            .findFirst()
            .orElseThrow());
  }
}
