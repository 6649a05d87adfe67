package dev.millrace.bench.workload;

import java.util.Map;

/**
 * What one row of a case runs with. Run folders hold this.
 *
 * @param of the case's declared id. A row of a sweep, or of a parameter, has a longer one
 * @param shape its sizes
 * @param params the values of the benchmark's own {@code @Param} fields
 */
public record Variant(String of, Shape shape, Map<String, String> params) {}
