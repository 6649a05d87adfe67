package dev.millrace.agents;

import org.assertj.core.api.SoftAssertions;

/** The program that {@code AgentsIT} runs. */
public final class UnderAgents {
  /** Printed only if every check has passed. */
  public static final String ALL_HOLD = "All checks hold";

  private UnderAgents() {}

  public static void main(String[] args) {
    try {
      SoftAssertions checks = new SoftAssertions();
      NestedAndHandedOver.check(checks);
      SameContextAsJdk.check(checks);
      FeaturesStillWork.check(checks);
      checks.assertAll();
      System.out.println(ALL_HOLD);
    } catch (Throwable failure) {
      failure.printStackTrace(System.out);
    }
    System.exit(0);
  }
}
