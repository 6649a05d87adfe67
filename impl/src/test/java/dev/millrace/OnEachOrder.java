package dev.millrace;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Runs a test with every growth order and every order of the queue. */
@Target(ElementType.METHOD)
@Retention(RetentionPolicy.RUNTIME)
@ParameterizedTest
@CsvSource({
  "QUEUE_FIRST, FIFO",
  "QUEUE_FIRST, PRIORITY",
  "QUEUE_FIRST, WORK_STEALING",
  "THREADS_FIRST, FIFO",
  "THREADS_FIRST, PRIORITY",
  "THREADS_FIRST, WORK_STEALING"
})
@interface OnEachOrder {}
