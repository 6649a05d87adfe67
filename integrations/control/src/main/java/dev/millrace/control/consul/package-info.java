/** A source of limits in Consul. It needs only the JDK's HTTP client. */
@NullMarked
package dev.millrace.control.consul;

import org.jspecify.annotations.NullMarked;
