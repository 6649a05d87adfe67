package dev.millrace.bench.run;

import java.io.IOException;
import java.util.List;

/** Decides what a run measures next. */
public interface Schedule {
  /**
   * Returns the next set: forks of one case and round, which take turns. It is empty at the end.
   */
  List<PlannedFork> next() throws IOException;
}
