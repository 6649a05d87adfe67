package dev.millrace.bench.run;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Optional;

/**
 * What one fork gave.
 *
 * @param result JMH's JSON
 * @param waitLog its histogram of waits in HdrHistogram's log format, if the case has one
 */
public record Measurement(ObjectNode result, Optional<String> waitLog) {}
