package dev.millrace.bench.run;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RunFolderTest {
  @Test
  void runsThatBeginTogetherGetFoldersOfTheirOwn(@TempDir Path runs) throws IOException {
    Instant now = Instant.parse("2030-01-02T03:04:05Z");

    assertThat(RunFolder.createUnder(runs, now).path()).hasFileName("2030-01-02T03-04-05Z");
    assertThat(RunFolder.createUnder(runs, now).path()).hasFileName("2030-01-02T03-04-05Z-2");
  }

  @ParameterizedTest
  @CsvSource({
    "/home/ann/jdk/bin/java, java, -Xmx1g, -Xmx1g",
    "/home/ann lee/java, java, -javaagent:/home/ann/a.jar=/home/ann/b, -javaagent:a.jar=b",
    "C:\\Users\\ann\\java.exe, java.exe, -Dlog=C:\\Users\\ann lee\\gc.log, -Dlog=gc.log"
  })
  void pathsAreCutToFileNames(String jvm, String cutJvm, String argument, String cutArgument) {
    ObjectNode result = new ObjectMapper().createObjectNode().put("jvm", jvm);
    result.putArray("jvmArgs").add(argument);

    LocalPaths.cutFrom(result);

    assertThat(result.get("jvm").asText()).isEqualTo(cutJvm);
    assertThat(result.get("jvmArgs")).map(JsonNode::asText).containsExactly(cutArgument);
  }
}
