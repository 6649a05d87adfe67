/** A source of limits in ZooKeeper. It needs {@code curator-framework}. */
@NullMarked
package dev.millrace.control.zookeeper;

import org.jspecify.annotations.NullMarked;
