/** Lets a registry hold Jetty's pool. */
@NullMarked
package dev.millrace.control.jetty;

import org.jspecify.annotations.NullMarked;
