package dev.millrace;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** Runs a class of tests on the Millrace queue with default segments, and with tiny ones. */
@Target(ElementType.TYPE)
@Retention(RetentionPolicy.RUNTIME)
@ParameterizedClass(name = "{0}")
@EnumSource(
    value = QueueKind.class,
    names = {"MILLRACE", "MILLRACE_1_CELL", "MILLRACE_2_CELLS"})
@interface OnEachMillraceQueue {}
