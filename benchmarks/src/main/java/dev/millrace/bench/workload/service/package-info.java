/** The loads of the service cases, which pass through phases and score what callers see. */
@NullMarked
package dev.millrace.bench.workload.service;

import org.jspecify.annotations.NullMarked;
