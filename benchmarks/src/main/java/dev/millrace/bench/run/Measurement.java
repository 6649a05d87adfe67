package dev.millrace.bench.run;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Optional;

/**
 * What one fork gave.
 *
 * @param result JMH's JSON
 * @param waitLog its histogram of waits in HdrHistogram's log format, if the case has one
 * @param timeline its phases as JSON, if it is of a service case
 */
public record Measurement(ObjectNode result, Optional<String> waitLog, Optional<String> timeline) {}
