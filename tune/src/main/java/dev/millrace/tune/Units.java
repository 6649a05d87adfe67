package dev.millrace.tune;

import dev.millrace.toolkit.Numbers;
import dev.millrace.toolkit.Text;
import java.util.Locale;

/** Figures as a tuning writes them. */
final class Units {
  private Units() {}

  static String time(long nanos) {
    return time((double) nanos);
  }

  static String time(double nanos) {
    return Numbers.time(nanos);
  }

  static String perSecond(double rate) {
    return (rate < 100 ? Numbers.number(rate) : String.format(Locale.ROOT, "%,.0f", rate)) + "/s";
  }

  static String load(Traffic traffic) {
    return perSecond(traffic.rate()) + (traffic.isBursty() ? " in bursts" : "");
  }

  static String percent(double share) {
    return share == 0 ? "0%" : Numbers.number(100 * share) + "%";
  }

  static String threads(int count) {
    return Text.count(count, "thread");
  }

  static String threads(Sizing sizing) {
    return (sizing.grows() ? sizing.coreThreads() + " to " : "") + threads(sizing.maxThreads());
  }

  static String queue(Sizing sizing) {
    return sizing.isUnbounded() ? "unbounded" : String.valueOf(sizing.queueCapacity());
  }

  /** Returns a budget of at least so long, as the option takes it. */
  static String budget(double nanos) {
    long seconds = (long) Math.ceil(nanos / 1e9);
    return "--budget " + (seconds <= 120 ? seconds + "s" : (seconds + 59) / 60 + "m");
  }
}
