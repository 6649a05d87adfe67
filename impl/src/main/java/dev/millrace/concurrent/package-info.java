/** Building blocks that know nothing of pools: padding, handles, parking, spinning and locks. */
@NullMarked
package dev.millrace.concurrent;

import org.jspecify.annotations.NullMarked;
