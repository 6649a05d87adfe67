package dev.millrace.bench.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.bench.run.Failure;
import dev.millrace.bench.run.Preset;
import dev.millrace.bench.run.RunFolder;
import dev.millrace.bench.run.Runs;
import dev.millrace.bench.run.Selection;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.openqa.selenium.By;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;

/** Reports on one to four runs, on a phone and on a laptop. */
@Tag("integration")
@Timeout(180)
class ReportLayoutIT {
  private static final List<Integer> JAVAS = List.of(17, 21, 25, 26);
  private static final List<String> CASES =
      List.of(
          "submit.execute",
          "throughput.empty-1",
          "throughput.empty-4",
          "throughput.1us",
          "throughput.50us",
          "equipped",
          "paced.1k",
          "shutdown");

  @TempDir private static Path folder;
  private static ChromeDriver browser;

  /**
   * Millrace is twice as fast as the others in the first run, three times in the next, and so on.
   */
  @BeforeAll
  static void reportAndStartTheBrowser() throws IOException {
    List<Object> inputs = new ArrayList<>();
    for (int java : JAVAS) {
      double nanos = 1_000.0 / (inputs.size() + 2);
      RunFolder run =
          Runs.begin(
              folder.resolve("run" + java),
              Runs.catalogue(java, 2),
              new Selection(Preset.FULL, CASES, List.of()),
              3);
      Runs.fill(
          run,
          fork ->
              (fork.contender().startsWith("millrace") ? nanos : 1_000)
                  * Math.pow(1.01, fork.round() - 2));
      if (inputs.isEmpty()) {
        Runs.fail(run, new Failure(1, "shutdown.now", "lock-condition", "timed out after 60 s"));
      }
      inputs.add(run.path());
      Cli.run(
              Stream.concat(
                      Stream.of("report", "--out", folder.resolve("of" + inputs.size())),
                      inputs.stream())
                  .toArray())
          .exitedWith(0);
    }
    browser = Chromium.start();
  }

  @AfterAll
  static void quit() {
    if (browser != null) {
      browser.quit();
    }
  }

  static Stream<Arguments> screens() {
    return Stream.of(390, 900, 1280)
        .flatMap(width -> Stream.of(1, 2, 3, 4).map(runs -> Arguments.of(width, runs)));
  }

  @ParameterizedTest
  @MethodSource("screens")
  void eachFigureStandsUnderItsOwnHeadingAndRun(int width, int runs) {
    open(width, runs, "");

    List<String> expected = new ArrayList<>();
    for (int run = 0; run < runs; run++) {
      for (String heading : List.of("Over the JDK", "Over the best peer")) {
        expected.add(
            "%s, %s: ▲ %s.00×"
                .formatted(runs == 1 ? "" : "Java " + JAVAS.get(run), heading, run + 2));
      }
    }
    assertThat(browser.executeScript(AS_A_READER_SEES_THEM)).isEqualTo(expected);
  }

  @ParameterizedTest
  @MethodSource("screens")
  void nothingSticksOutAndALaptopShowsEveryColumn(int width, int runs) {
    open(width, runs, "");
    browser.executeScript("document.querySelectorAll('details').forEach(each => each.open = true)");

    assertThat(browser.executeScript("return document.documentElement.scrollWidth <= innerWidth"))
        .isEqualTo(true);
    assertThat(browser.findElement(By.id("Queue-or-engine")).getText()).contains("Both");
    assertThat(overflowing(width < 1280 ? "#Locks-or-queues .scroll, .stacked" : ".scroll"))
        .isEmpty();
    assertThat(overflowing(".group > span")).isEmpty();
  }

  @Test
  void theFirstScreenCoversThePoolWithOptions() {
    for (int width : List.of(390, 1280)) {
      open(width, 2, "");

      WebElement options =
          browser.findElement(By.xpath("//li[contains(., \"starter's options\")]"));
      assertThat(options.getRect().getY() + options.getRect().getHeight()).isLessThan(800);
    }
  }

  @Test
  void theAnswersKeepTheirHeadingsOnAPhone() {
    open(390, 2, "");

    assertThat(
            browser.executeScript(
                "return [...document.querySelector('.stacked tbody tr').cells].slice(1).map(cell => getComputedStyle(cell, '::before').content).join()"))
        .isEqualTo(
            "\"Run\",\"Choose\",\"By how much\",\"How sure\",\"Largest loss\",\"At what cost\"");
  }

  @Test
  void aChosenPairHasALink() {
    open(1280, 2, "");
    browser.findElement(By.id("first-pool")).sendKeys("Jetty");
    browser.findElement(By.id("second-pool")).sendKeys("Tomcat");
    assertThat(browser.getCurrentUrl()).endsWith("#pair=jetty,tomcat");
    assertThat(browser.findElement(By.id("pair-link")).getDomAttribute("href"))
        .isEqualTo("#pair=jetty,tomcat");

    open(1280, 2, "#pair=jetty,tomcat");

    assertThat(browser.findElement(By.id("second-pool")).getDomProperty("value"))
        .isEqualTo("tomcat");
    assertThat(onScreen(".pair p")).startsWith("Jetty pool is better on 0");
  }

  @Test
  void aLinkToAPairThatIsMissingSaysSo() {
    open(1280, 1, "#pair=jetty,<b>nobody");

    assertThat(onScreen(".pair p")).startsWith("This report lacks the pair in the link");
  }

  @Test
  void theWarningLeadsToTheFailedFork() {
    open(390, 2, "");

    browser.findElement(By.linkText("1 fork failed.")).click();

    assertThat(onScreen("#What-failed li")).contains("timed out after 60 s");
  }

  private static void open(int width, int runs, String fragment) {
    browser.get("about:blank");
    Chromium.resize(browser, width);
    browser.get(folder.resolve("of" + runs + "/index.html").toUri() + fragment);
  }

  private static String onScreen(String selector) {
    WebElement element = browser.findElement(By.cssSelector(selector));
    assertThat(
            browser.executeScript(
                "const top = arguments[0].getBoundingClientRect().top; return top >= 0 && top < innerHeight",
                element))
        .isEqualTo(true);
    return element.getText();
  }

  /** Returns the sections in which such an element is wider than its room. */
  private static List<?> overflowing(String selector) {
    return (List<?>)
        browser.executeScript(
            "return [...document.querySelectorAll(arguments[0])].filter(each => each.scrollWidth > each.clientWidth + 1).map(each => each.closest('[id]').id)",
            selector);
  }

  /**
   * Scrolls to a row, and reads each figure with the pinned heading above it and its run's label.
   */
  private static final String AS_A_READER_SEES_THEM =
      """
      const row = document.getElementById('shutdown.idle');
      row.scrollIntoView();
      const head = row.parentElement.querySelector('.head');
      const label = group => {
        const style = getComputedStyle(group, '::before');
        return style.display !== 'none' && style.visibility === 'visible' ? group.dataset.run : '';
      };
      return [...row.querySelectorAll('.group > span')].map(cell => {
        const box = cell.getBoundingClientRect();
        const above = document.elementFromPoint(box.right - 2, head.getBoundingClientRect().bottom - 4);
        const run = label(cell.parentElement) + label(above.parentElement);
        return `${run}, ${above.textContent}: ${cell.firstChild.textContent}`;
      });""";
}
