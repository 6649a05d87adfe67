package dev.millrace.toolkit;

import oshi.SystemInfo;
import oshi.hardware.HardwareAbstractionLayer;

/**
 * Where a run was measured. It gets published, so nothing here names the machine or its user.
 *
 * @param cpu the processor's model
 * @param cores the logical processors that the JVM may use
 * @param memoryBytes the physical memory
 * @param os the operating system and its version
 * @param arch the processor's architecture
 * @param jvm the JVM's name
 * @param jvmVendor who built it
 * @param jvmVersion its full version
 */
public record Machine(
    String cpu,
    int cores,
    long memoryBytes,
    String os,
    String arch,
    String jvm,
    String jvmVendor,
    String jvmVersion) {

  /** Returns the processor and the operating system, for people. */
  public String hardware() {
    return cpu + ", " + cores + (cores == 1 ? " core, " : " cores, ") + os + " " + arch;
  }

  /** Returns the JVM, for people. */
  public String runtime() {
    return jvm + " " + jvmVersion;
  }

  /** Describes this one. */
  public static Machine current() {
    HardwareAbstractionLayer hardware = new SystemInfo().getHardware();
    return new Machine(
        hardware.getProcessor().getProcessorIdentifier().getName().strip(),
        Runtime.getRuntime().availableProcessors(),
        hardware.getMemory().getTotal(),
        // A kernel's suffix is free text, and can name whoever built it.
        System.getProperty("os.name")
            + " "
            + System.getProperty("os.version").replaceFirst("[^0-9.].*", ""),
        System.getProperty("os.arch"),
        System.getProperty("java.vm.name"),
        System.getProperty("java.vm.vendor"),
        Runtime.version().toString());
  }
}
