/** The pool's phase and its workers: how they start, run tasks, are interrupted and end. */
@NullMarked
package dev.millrace.engine.worker;

import org.jspecify.annotations.NullMarked;
