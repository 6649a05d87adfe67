/**
 * How much a pool may hold. {@link dev.millrace.engine.bound.Bound} counts its places, and two
 * records hold its limits on threads and on time.
 */
@NullMarked
package dev.millrace.engine.bound;

import org.jspecify.annotations.NullMarked;
