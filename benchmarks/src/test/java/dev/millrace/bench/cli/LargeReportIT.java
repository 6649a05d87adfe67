package dev.millrace.bench.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.millrace.bench.result.JmhJson;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(180)
@Tag("integration")
class LargeReportIT {
  @TempDir private Path folder;

  @Test
  void fiveThousandResultsFitInHalfAGigabyte() throws Exception {
    JmhJson.write(
        folder.resolve("many.json"),
        IntStream.range(0, 5_000)
            .mapToObj(
                i ->
                    JmhJson.with(
                        JmhJson.result("a.B.m" + i / 50, "us/op", 1 + i, 2 + i, 4 + i),
                        "n",
                        "" + i % 50))
            .toArray(ObjectNode[]::new));

    Jar.start(List.of("-Xmx512m"), folder, "report many.json --out report --baseline n=0")
        .await()
        .exitedWith(0);

    assertThat(Reports.html(folder.resolve("report")).select("tbody tr")).hasSize(5_000);
  }
}
