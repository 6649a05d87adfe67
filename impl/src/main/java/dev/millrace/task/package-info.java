/** What a pool queues: the wrappers around tasks, their futures, and the links between the two. */
@NullMarked
package dev.millrace.task;

import org.jspecify.annotations.NullMarked;
