package dev.millrace.bench.run;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LocalPathsTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "--add-opens=java.base/java.lang=ALL-UNNAMED",
        "java.base/jdk.internal.misc=ALL-UNNAMED",
        "-XX:CompileCommand=dontinline,java/lang/String.indexOf",
        "-XX:CompileCommand=print,*/Cart.*",
        "-Duser.timezone=America/Argentina/Salta",
        "-Dtype=application/json",
        "-Dshare=1/2",
        "-Dformula=a / b / c",
        "-Dseparator=/",
        "-Dpattern=\\d+\\.\\d+",
        "-Durl=https://example.test:8443/a/b",
        "-Ddb=jdbc:postgresql://example.test/shop"
      })
  void whatIsNoPathStaysWhole(String flag) {
    assertThat(LocalPaths.cut(flag)).isEqualTo(flag);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          -Xbootclasspath/a:/home/ann/a.jar:/home/ann/b.jar | -Xbootclasspath/a:a.jar:b.jar
          --patch-module=java.base=/home/ann/patch.jar      | --patch-module=java.base=patch.jar
          -Xlog:gc*:file="/home/ann lee/gc.log":uptime      | -Xlog:gc*:file="gc.log":uptime
          -XX:OnError=sh /home/ann/dump.sh                  | -XX:OnError=sh dump.sh
          @/home/ann/flags                                  | @flags
          -Dcflags=-I/home/ann/include                      | -Dcflags=-Iinclude
          -Dconfig=file:///home/ann/log.xml                 | -Dconfig=file:log.xml
          -Dconfig=file:///C:/Users/ann/log.xml             | -Dconfig=file:log.xml
          -Dconfig=file://server/ann/log.xml                | -Dconfig=file:log.xml
          -Ddb=jdbc:h2:~/ann/shop                           | -Ddb=jdbc:h2:shop
          -javaagent:../../ann/a.jar                        | -javaagent:a.jar
          -Dpath=C:\\ann\\a.jar;D:/ann/b.jar;C:\\c.jar      | -Dpath=a.jar;b.jar;c.jar
          -Dlog=\\\\server\\ann\\gc.log                     | -Dlog=gc.log
          """)
  void aPathIsCutAndTheRestOfTheFlagStays(String flag, String cut) {
    assertThat(LocalPaths.cut(flag)).isEqualTo(cut);
  }
}
