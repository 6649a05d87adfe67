package dev.millrace.bench.workload.service;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FixedSizeSearchTest {
  @Test
  void takesTheMaximumWhileThreadsKeepHelping() throws InterruptedException {
    assertThat(new FixedSizeSearch(threads -> threads).search(200)).isBetween(190, 200);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 10, 24, 50, 90})
  void findsTheStartOfAPlateauAndThePeakBeforeACollapse(int limit) throws InterruptedException {
    FixedSizeSearch plateau = new FixedSizeSearch(threads -> Math.min(threads, limit));
    FixedSizeSearch peak =
        new FixedSizeSearch(threads -> Math.min(threads, limit * limit / (double) threads));

    assertThat(plateau.search(256)).isCloseTo(limit, within(limit / 12));
    assertThat(peak.search(256)).isCloseTo(limit, within(limit / 12));
  }

  @Test
  void aSlightGainDoesNotJustifyMoreThreads() throws InterruptedException {
    assertThat(new FixedSizeSearch(threads -> threads == 1 ? 50 : 100 + threads / 4.0).search(256))
        .isEqualTo(2);
  }
}
