package dev.millrace.bench.run;

import java.util.Arrays;
import oshi.SystemInfo;
import oshi.hardware.CentralProcessor;

/** Notices other programs at work on the machine, which would spoil the figures. */
final class MachineLoad {
  /** OSHI keeps a reading for 300 ms, so a shorter sample would always show no load. */
  private static final long SAMPLE_MILLIS = 350;

  private static final int SAMPLES = 3;
  private static final double BUSY_CORES = 0.5;

  private final CentralProcessor processor = new SystemInfo().getHardware().getProcessor();

  /**
   * Returns whether the machine stays busy while no fork runs. One quiet sample is enough to say
   * no, since this JVM's own compiler may cause a busy one.
   */
  boolean busy() {
    for (int i = 0; i < SAMPLES; i++) {
      if (Arrays.stream(processor.getProcessorCpuLoad(SAMPLE_MILLIS)).sum() < BUSY_CORES) {
        return false;
      }
    }
    return true;
  }
}
