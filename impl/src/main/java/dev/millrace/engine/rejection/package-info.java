/**
 * What happens to a task that admission has refused: the call to the handler, and the actions of
 * Millrace's policies.
 */
@NullMarked
package dev.millrace.engine.rejection;

import org.jspecify.annotations.NullMarked;
