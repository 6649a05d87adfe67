package dev.millrace.bench.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.bench.result.JmhJson;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;

@Tag("integration")
@Timeout(180)
class ReportInChromiumIT {
  @TempDir private static Path folder;
  private static ChromeDriver browser;

  @BeforeAll
  static void reportAndStartTheBrowser() throws Exception {
    Reports.fullRun(folder.resolve("run"), 3);
    JmhJson.write(
        folder.resolve("other.json"),
        JmhJson.with(
            JmhJson.result(Reports.HOSTILE, "ns/op", 1, 2), "p", "<img src=a onerror=x()>"));
    Jar.run(folder, "report run other.json --out report").exitedWith(0);

    browser = Chromium.start();
  }

  @AfterAll
  static void quit() {
    if (browser != null) {
      browser.quit();
    }
  }

  @ParameterizedTest
  @CsvSource({"1280, light, 'rgb(31, 35, 40)'", "375, dark, 'rgb(230, 237, 243)'"})
  void thePageDrawsByItself(int width, String scheme, String ink) throws IOException {
    browser.get("about:blank");
    Chromium.resize(browser, width);
    browser.executeCdpCommand(
        "Emulation.setEmulatedMedia",
        Map.of("features", List.of(Map.of("name", "prefers-color-scheme", "value", scheme))));
    requests();
    String page = folder.resolve("report/index.html").toUri().toString();

    browser.get(page);

    assertThat(count("[document.querySelector('.findings')].filter(" + ON_FIRST_SCREEN + ")"))
        .isOne();
    assertThat(count("[...document.querySelectorAll('.stacked td')].filter(" + STICKS_OUT + ")"))
        .isZero();
    browser.executeScript("document.querySelectorAll('details').forEach(each => each.open = true)");
    assertThat(browser.findElement(By.cssSelector(".line .faster")).getText())
        .isEqualTo("▲ 4.00×\nfaster");
    assertThat(browser.findElement(By.cssSelector(".line .slower")).getText())
        .isEqualTo("▼ 0.50×\nslower");
    assertThat(browser.findElement(By.tagName("main")).getText()).contains("<script>x()</script>");
    WebElement label = browser.findElement(By.cssSelector("svg text"));
    assertThat(label.getCssValue("fill")).isEqualTo(ink);
    assertThat(count("[...document.querySelectorAll('svg')]")).isGreaterThan(20);
    assertThat(count("[...document.querySelectorAll('svg')].filter(" + UNDRAWN + ")")).isZero();
    assertThat(browser.executeScript("return document.documentElement.scrollWidth <= innerWidth"))
        .isEqualTo(true);
    assertThat(browser.manage().logs().get(LogType.BROWSER).getAll()).isEmpty();
    assertThat(requests()).containsExactly(page);
  }

  @Test
  void aCaseOpensByKeyboardAndByItsLink() {
    open();
    WebElement chart = browser.findElement(By.cssSelector("[id='paced.1k'] svg"));
    assertThat(chart.isDisplayed()).isFalse();

    browser.findElement(By.cssSelector("[id='paced.1k'] > summary")).sendKeys(Keys.ENTER);
    browser.findElement(By.linkText("Shutdown")).sendKeys(Keys.ENTER);

    assertThat(chart.isDisplayed()).isTrue();
    assertThat(browser.findElement(By.cssSelector("[id='shutdown.now'] svg")).isDisplayed())
        .isTrue();
  }

  @Test
  void anyTwoPoolsCanBeComparedByKeyboard() {
    open();
    assertThat(browser.findElement(By.cssSelector(".pair td.faster")).getText())
        .isEqualTo("▲ 4.00×\n3.91–4.09, faster");

    browser.findElement(By.id("first-pool")).sendKeys("Jetty");
    browser.findElement(By.id("second-pool")).sendKeys(Keys.HOME);

    assertThat(browser.findElement(By.cssSelector(".pair td.slower")).getText())
        .isEqualTo("▼ 0.25×\n0.24–0.26, slower");
    assertThat(browser.findElement(By.cssSelector(".pair p")).getText())
        .startsWith("Jetty pool is better on 0 of these ratios, the same on 0 and worse on 5.");
  }

  @Test
  void itIsReadableWithoutItsScript() {
    browser.executeCdpCommand("Emulation.setScriptExecutionDisabled", Map.of("value", true));
    try {
      open();
    } finally {
      browser.executeCdpCommand("Emulation.setScriptExecutionDisabled", Map.of("value", false));
    }
    String text = (String) browser.executeScript("return document.body.innerText");

    assertThat(text)
        .contains("It leads the JDK by 4.00×", "▲ 4.00×", "This form needs JavaScript")
        .doesNotContain("over this one");
  }

  private static void open() {
    browser.get("about:blank");
    browser.get(folder.resolve("report/index.html").toUri().toString());
  }

  private static final String ON_FIRST_SCREEN =
      "each => each.offsetHeight > 0 && each.getBoundingClientRect().bottom < innerHeight";
  private static final String STICKS_OUT =
      "each => each.getBoundingClientRect().right > innerWidth";

  /** Whether a chart is too small, lacks a visible mark, or has text that sticks out of it. */
  private static final String UNDRAWN =
      """
      svg => {
        const frame = svg.getBoundingClientRect();
        const boxes = tag => [...svg.querySelectorAll(tag)].map(each => each.getBoundingClientRect());
        const inside = box => box.left >= frame.left - 1 && box.right <= frame.right + 1
            && box.top >= frame.top - 1 && box.bottom <= frame.bottom + 1;
        return frame.width < 300
            || !boxes('path').some(box => box.width > 3 && inside(box))
            || !boxes('text').every(inside);
      }""";

  private static long count(String array) {
    return (Long) browser.executeScript("return " + array + ".length");
  }

  /** Returns what the page has asked for since the last call. */
  private static List<String> requests() throws IOException {
    List<String> urls = new ArrayList<>();
    for (LogEntry entry : browser.manage().logs().get(LogType.PERFORMANCE)) {
      var event = JmhJson.JSON.readTree(entry.getMessage()).path("message");
      if (event.path("method").asText().equals("Network.requestWillBeSent")) {
        urls.add(event.at("/params/request/url").asText());
      }
    }
    urls.remove("data:,");
    return urls;
  }
}
