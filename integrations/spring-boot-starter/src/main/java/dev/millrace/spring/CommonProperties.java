package dev.millrace.spring;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** What the properties of a pool and of a scheduler have in common. */
interface CommonProperties {
  @Nullable Integer queueCapacity();

  @Nullable Duration keepAlive();

  @Nullable Boolean coreTimeOut();

  @Nullable Boolean prestart();

  @Nullable Boolean daemon();

  @Nullable Boolean spinning();

  @Nullable Duration slack();

  @Nullable Rejection rejection();

  @Nullable Duration rejectionWait();

  boolean timing();

  @Nullable Boolean logFailures();

  boolean jmx();

  AlarmProperties alarms();
}
