/** What the other packages share. It is not part of the API. */
@NullMarked
package dev.millrace.control.internal;

import org.jspecify.annotations.NullMarked;
