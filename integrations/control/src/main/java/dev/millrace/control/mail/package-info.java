/** Notifications by e-mail. It needs Jakarta Mail, such as {@code angus-mail}. */
@NullMarked
package dev.millrace.control.mail;

import org.jspecify.annotations.NullMarked;
