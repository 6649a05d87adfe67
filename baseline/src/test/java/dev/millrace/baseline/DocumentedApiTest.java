package dev.millrace.baseline;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DocumentedApiTest {
  private static final String ONE_IS_GONE =
      """
      Alarms | import dev.millrace.monitor.Alarms;
      Alarms.toString | text = it.toString();
      Alarms.gone | it.gone();
      """;

  @TempDir private Path folder;

  @Test
  void whatTheDocsShowStillCompiles() throws IOException {
    assertThat(Program.errors(Changelog.stillPromised("java.txt"), folder))
        .as("Breaks that CHANGELOG.md does not name. See docs/releases.md")
        .isEmpty();
  }

  @Test
  void aBreakFailsUnlessALineOfBreaksNamesItOrItsType() throws IOException {
    assertThat(errors("")).singleElement().asString().startsWith("Alarms.gone: cannot find symbol");
    assertThat(errors("`Alarms.gone` is faster. Breaks: `Alarms.go`, `Alarm`")).hasSize(1);
    assertThat(errors("- Call another. Breaks: `Other`, `Alarms.gone`.")).isEmpty();
    assertThat(errors("Breaks: `Alarms`")).isEmpty();
  }

  private List<String> errors(String changelog) throws IOException {
    return Program.errors(Changelog.parse(changelog).unbroken(ONE_IS_GONE), folder);
  }
}
