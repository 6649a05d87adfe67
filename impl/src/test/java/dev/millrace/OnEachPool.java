package dev.millrace;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.AnnotationBasedArgumentsProvider;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.ArgumentsSource;
import org.junit.jupiter.params.support.ParameterDeclarations;

/**
 * Runs a test once for each pool over each queue, with a fresh {@link ContractFixture} as its
 * argument.
 */
@Target(ElementType.METHOD)
@Retention(RetentionPolicy.RUNTIME)
@ParameterizedTest(name = "{0}")
@ArgumentsSource(OnEachPool.Fixtures.class)
@interface OnEachPool {
  /** The pools that promise the property. */
  PoolKind[] pools() default {PoolKind.JDK, PoolKind.MILLRACE};

  /** The queues that the test applies to. */
  QueueKind[] over() default {
    QueueKind.ARRAY,
    QueueKind.LINKED,
    QueueKind.SYNCHRONOUS,
    QueueKind.PRIORITY,
    QueueKind.DELAY,
    QueueKind.MILLRACE,
    QueueKind.MILLRACE_1_CELL
  };

  /** Queues to leave out: a synchronous one holds nothing; priority and delay are never full. */
  QueueKind[] except() default {};

  /** Makes the rigs, which JUnit closes after each test. */
  final class Fixtures extends AnnotationBasedArgumentsProvider<OnEachPool> {
    @Override
    protected Stream<Arguments> provideArguments(
        ParameterDeclarations parameters, ExtensionContext context, OnEachPool test) {
      List<QueueKind> excluded = List.of(test.except());
      return Stream.of(test.over())
          .filter(queue -> !excluded.contains(queue))
          .flatMap(
              queue ->
                  Stream.of(test.pools())
                      .map(pool -> Arguments.of(new ContractFixture(pool, queue))));
    }
  }
}
