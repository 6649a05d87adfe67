/** A source of limits in etcd. It needs {@code jetcd-core}. */
@NullMarked
package dev.millrace.control.etcd;

import org.jspecify.annotations.NullMarked;
