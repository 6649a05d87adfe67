/**
 * Steers and watches the pools of one JVM. Start with {@link dev.millrace.control.PoolRegistry}.
 */
@NullMarked
package dev.millrace.control;

import org.jspecify.annotations.NullMarked;
