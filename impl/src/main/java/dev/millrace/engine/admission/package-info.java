/**
 * The way in. {@link dev.millrace.engine.admission.Admission} gives a task to a new thread or to
 * the queue, or says why not.
 */
@NullMarked
package dev.millrace.engine.admission;

import org.jspecify.annotations.NullMarked;
