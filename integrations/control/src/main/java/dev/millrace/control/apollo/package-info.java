/** A source of limits in Apollo. It needs {@code apollo-client}. */
@NullMarked
package dev.millrace.control.apollo;

import org.jspecify.annotations.NullMarked;
