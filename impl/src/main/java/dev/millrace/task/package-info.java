/** What a pool queues: jobs, their futures, and the links between the two. */
@NullMarked
package dev.millrace.task;

import org.jspecify.annotations.NullMarked;
