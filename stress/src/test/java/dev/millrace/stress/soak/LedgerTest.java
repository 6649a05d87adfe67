package dev.millrace.stress.soak;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class LedgerTest {
  private final Ledger ledger = new Ledger(4);

  @Test
  void balancesWhenEachTaskHasOneFate() {
    ledger.settle(ledger.issue(), Ledger.Fate.RAN);
    ledger.settle(ledger.issue(), Ledger.Fate.REJECTED);

    assertThat(ledger.discrepancies()).isEmpty();
    assertThat(ledger.outstanding()).isZero();
    assertThat(ledger.count(Ledger.Fate.RAN)).isOne();
  }

  @Test
  void aRepeatedTaskDoesNotHideALostOne() {
    int repeated = ledger.issue();
    int lost = ledger.issue();
    ledger.settle(repeated, Ledger.Fate.RAN);
    ledger.settle(repeated, Ledger.Fate.RAN);

    assertThat(ledger.discrepancies())
        .containsExactly("task 0 was RAN and then RAN", "task " + lost + " has no fate");
    assertThat(ledger.outstanding()).isOne();
  }

  @Test
  void catchesATaskWithTwoDifferentFates() {
    int id = ledger.issue();
    ledger.settle(id, Ledger.Fate.RETURNED);
    ledger.settle(id, Ledger.Fate.RAN);

    assertThat(ledger.discrepancies()).containsExactly("task 0 was RETURNED and then RAN");
  }
}
