/** Lets a registry hold Tomcat's pool. */
@NullMarked
package dev.millrace.control.tomcat;

import org.jspecify.annotations.NullMarked;
