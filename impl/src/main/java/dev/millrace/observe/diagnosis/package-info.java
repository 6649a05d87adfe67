/**
 * Finds out what a pool's trouble is. {@link dev.millrace.observe.diagnosis.Diagnoser} gathers the
 * evidence, {@code Verdicts} judges it, and {@code Report} shows it.
 */
@NullMarked
package dev.millrace.observe.diagnosis;

import org.jspecify.annotations.NullMarked;
