package dev.millrace.observe;

import dev.millrace.engine.worker.EntryLabels;
import dev.millrace.monitor.Alarm;
import dev.millrace.monitor.Diagnosis;
import dev.millrace.task.Labels;
import jdk.jfr.Category;
import jdk.jfr.Description;
import jdk.jfr.Event;
import jdk.jfr.Label;
import jdk.jfr.Name;
import jdk.jfr.StackTrace;
import jdk.jfr.Threshold;
import org.jspecify.annotations.Nullable;

/** The events of Flight Recorder. Use this class only if {@link FlightEvents#mayRecord}. */
final class FlightEventTypes {
  private FlightEventTypes() {}

  static @Nullable Runnable beginTask(String pool, Runnable entry) {
    SlowTask event = new SlowTask();
    if (!event.isEnabled()) {
      return null;
    }
    event.pool = pool;
    event.rawLabel = EntryLabels.of(entry);
    event.begin();
    return event;
  }

  static void rejections(String pool, long total) {
    Rejections event = new Rejections();
    event.pool = pool;
    event.total = total;
    event.commit();
  }

  static void resize(String pool, String change) {
    Resize event = new Resize();
    event.pool = pool;
    event.change = change;
    event.commit();
  }

  static void alarm(Alarm alarm) {
    AlarmRaised event = new AlarmRaised();
    event.pool = alarm.stats().name();
    event.kind = alarm.kind().name();
    event.cleared = alarm.cleared();
    event.message = alarm.message();
    event.diagnosis = alarm.diagnosis().map(Diagnosis::summary).orElse("");
    event.commit();
  }

  @Category("Millrace")
  abstract static class PoolEvent extends Event {
    @Label("Pool")
    String pool = "";
  }

  @Name("dev.millrace.SlowTask")
  @Label("Slow Task")
  @Threshold("100 ms")
  @StackTrace(false)
  static final class SlowTask extends PoolEvent implements Runnable {
    @Label("Label")
    String label = "";

    transient @Nullable Object rawLabel;

    /** Ends the event. */
    @Override
    public void run() {
      try {
        end();
        if (shouldCommit()) {
          label = Labels.text(rawLabel);
          commit();
        }
      } catch (VirtualMachineError shortOfMemory) {
        // The task has not failed.
      }
    }
  }

  @Name("dev.millrace.Rejections")
  @Label("Rejections")
  @Description("A rejected task. Each pool writes at most ten of these a second.")
  static final class Rejections extends PoolEvent {
    @Label("Rejected So Far")
    long total;
  }

  @Name("dev.millrace.Resize")
  @Label("Resize")
  static final class Resize extends PoolEvent {
    @Label("Change")
    String change = "";
  }

  @Name("dev.millrace.Alarm")
  @Label("Alarm")
  @StackTrace(false)
  static final class AlarmRaised extends PoolEvent {
    @Label("Kind")
    String kind = "";

    @Label("Cleared")
    boolean cleared;

    @Label("Message")
    String message = "";

    @Label("Diagnosis")
    String diagnosis = "";
  }
}
