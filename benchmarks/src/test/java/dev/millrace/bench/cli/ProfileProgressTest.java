package dev.millrace.bench.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class ProfileProgressTest {
  @Test
  void aLiveLineIsErasedAtTheEnd() throws InterruptedException {
    StringWriter out = new StringWriter();
    CountDownLatch looks = new CountDownLatch(2);
    ProfileProgress progress =
        ProfileProgress.start(
            new PrintWriter(out),
            true,
            () -> {
              looks.countDown();
              return "warming up";
            });

    boolean lookedTwice = looks.await(30, TimeUnit.SECONDS);
    progress.close();

    assertThat(lookedTwice).isTrue();
    assertThat(out.toString())
        .startsWith("\r\033[K  1 s: warming up")
        .endsWith("\r\033[K")
        .doesNotContain("\n");
  }
}
