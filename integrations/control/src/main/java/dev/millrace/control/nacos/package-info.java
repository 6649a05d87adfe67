/** A source of limits in Nacos. It needs {@code nacos-client}. */
@NullMarked
package dev.millrace.control.nacos;

import org.jspecify.annotations.NullMarked;
