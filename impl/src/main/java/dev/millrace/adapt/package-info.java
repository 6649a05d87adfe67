/**
 * What steers a running pool: its bounds in time, and its size. {@link dev.millrace.adapt.Steering}
 * puts the parts together. Every timed pool has them, so that its bounds in time can be turned on
 * while it runs. Other pools, and schedulers, have no object from this package.
 */
@NullMarked
package dev.millrace.adapt;

import org.jspecify.annotations.NullMarked;
