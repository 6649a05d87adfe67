/**
 * What steers a running pool: its bounds in time, and its size. {@link dev.millrace.adapt.Steering}
 * puts the parts together. A pool that uses none of them has no object from this package.
 */
@NullMarked
package dev.millrace.adapt;

import org.jspecify.annotations.NullMarked;
