package dev.millrace.bench.profile;

import com.sun.jna.NativeLibrary;
import com.sun.jna.Platform;
import java.util.OptionalLong;

/** Counts this process's context switches, those of threads that have ended included. */
final class ContextSwitches {
  // On 64-bit Linux and macOS, struct rusage is 18 longs, and ends with these two.
  private static final int RUSAGE_LONGS = 18;
  private static final int VOLUNTARY = 16;
  private static final int INVOLUNTARY = 17;
  private static final int RUSAGE_SELF = 0;

  private ContextSwitches() {}

  /** Returns the count so far, where the operating system tells it. */
  static OptionalLong soFar() {
    if (!Platform.is64Bit() || !(Platform.isLinux() || Platform.isMac())) {
      return OptionalLong.empty();
    }
    long[] usage = new long[RUSAGE_LONGS];
    int failed =
        NativeLibrary.getInstance(Platform.C_LIBRARY_NAME)
            .getFunction("getrusage")
            .invokeInt(new Object[] {RUSAGE_SELF, usage});
    return failed == 0
        ? OptionalLong.of(usage[VOLUNTARY] + usage[INVOLUNTARY])
        : OptionalLong.empty();
  }
}
