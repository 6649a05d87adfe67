package dev.millrace;

import static org.junit.jupiter.api.DynamicContainer.dynamicContainer;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.google.common.collect.testing.QueueTestSuiteBuilder;
import com.google.common.collect.testing.TestStringQueueGenerator;
import com.google.common.collect.testing.features.CollectionFeature;
import com.google.common.collect.testing.features.CollectionSize;
import java.util.Collections;
import java.util.Queue;
import junit.framework.Test;
import junit.framework.TestCase;
import junit.framework.TestSuite;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.TestFactory;

/** Guava's suite for the {@link Queue} and {@link java.util.Collection} contracts. */
@OnEachBoundedQueue
class QueueCollectionTest extends QueueFixture {
  @TestFactory
  DynamicNode meetsTheCollectionContracts() {
    TestStringQueueGenerator generator =
        new TestStringQueueGenerator() {
          @Override
          protected Queue<String> create(String[] items) {
            Queue<String> queue = kind.create(100);
            Collections.addAll(queue, items);
            return queue;
          }
        };
    return adapt(
        QueueTestSuiteBuilder.using(generator)
            .named(kind.name())
            .withFeatures(
                CollectionFeature.GENERAL_PURPOSE,
                CollectionFeature.KNOWN_ORDER,
                CollectionFeature.ALLOWS_NULL_QUERIES,
                CollectionSize.ANY)
            .createTestSuite());
  }

  private static DynamicNode adapt(Test test) {
    if (test instanceof TestSuite suite) {
      return dynamicContainer(
          suite.getName(),
          Collections.list(suite.tests()).stream().map(QueueCollectionTest::adapt));
    }
    TestCase testCase = (TestCase) test;
    return dynamicTest(testCase.getName(), testCase::runBare);
  }
}
