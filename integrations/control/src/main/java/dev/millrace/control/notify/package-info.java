/**
 * Sends alarms and changes to chats and webhooks. Start with {@link
 * dev.millrace.control.notify.Notifications}.
 */
@NullMarked
package dev.millrace.control.notify;

import org.jspecify.annotations.NullMarked;
