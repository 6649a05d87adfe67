/**
 * Spring Boot's auto-configuration for Millrace. An application needs only its properties, and
 * perhaps a {@link dev.millrace.spring.PoolCustomizer} or a {@link
 * dev.millrace.spring.SchedulerCustomizer}. The other types are public only because Spring needs
 * that, and are not part of the API.
 */
@NullMarked
package dev.millrace.spring;

import org.jspecify.annotations.NullMarked;
