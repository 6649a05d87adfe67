/**
 * {@link dev.millrace.engine.Engine} joins the parts of a pool, and resizes it and shuts it down.
 */
@NullMarked
package dev.millrace.engine;

import org.jspecify.annotations.NullMarked;
