package dev.millrace.control;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.MillraceExecutor;
import dev.millrace.monitor.Alarms;
import dev.millrace.policy.PoolLimits;
import java.io.File;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;

/** Needs Debian's packages chromium and chromium-driver. */
@Tag("integration")
class ConsoleInChromiumIT {
  private static final String MARKUP = "<img src=x onerror=document.title=1>";

  private static ChromeDriver browser;

  @AutoClose final Fixture fixture = new Fixture();
  private final MillraceExecutor orders = fixture.pool("orders");
  private Console console = Console.builder(fixture.registry).token("secret").start();

  @BeforeAll
  static void startTheBrowser() {
    // The browser's own services get no name resolved.
    ChromeOptions options =
        new ChromeOptions()
            .setBinary("/usr/bin/chromium")
            .addArguments(
                "--headless=new",
                "--disable-dev-shm-usage",
                "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1");
    if (System.getProperty("user.name").equals("root")) {
      options.addArguments("--no-sandbox"); // Chromium will not start as root without it.
    }
    browser =
        new ChromeDriver(
            new ChromeDriverService.Builder()
                .usingDriverExecutable(new File("/usr/bin/chromedriver"))
                .build(),
            options);
  }

  @AfterAll
  static void quit() {
    if (browser != null) {
      browser.quit();
    }
  }

  @ParameterizedTest
  @CsvSource({"1280, light, 'rgb(255, 255, 255)'", "375, dark, 'rgb(18, 22, 26)'"})
  void itShowsATroubledPoolAmongTwoHundredAndKeepsTextAsText(
      int width, String scheme, String ground) {
    IntStream.range(0, 198).forEach(i -> fixture.pool("pool-" + i));
    String name = "z" + MARKUP;
    fixture.registry.watch(Alarms.none().onAllBusy(Duration.ZERO));
    fixture.hang(
        fixture.register(name, Fixture.builder(name).timing().label(task -> MARKUP).build()), 5);
    open(width, scheme, "");

    awaitText("#totals", "200 pools, 1 in trouble");
    assertThat(text("#pools tbody tr")).startsWith(name).contains("All busy");
    assertFitsAndAsksOnlyItsOwnHost();
    find("#pools tbody a").sendKeys(Keys.ENTER);

    awaitText("#verdict", "Slow dependency");
    assertThat(List.of(text("#name"), text("#running td"))).containsExactly(name, MARKUP);
    assertThat(browser.findElements(By.cssSelector("#charts canvas")))
        .hasSize(5)
        .allMatch(WebElement::isDisplayed);
    assertThat(browser.findElements(By.tagName("img"))).isEmpty();
    assertThat(browser.executeScript("return getComputedStyle(document.body).backgroundColor"))
        .isEqualTo(ground);
    assertFitsAndAsksOnlyItsOwnHost();
  }

  @Test
  void aLimitIsChangedAndUndoneByKeyboardAndAnErrorNamesItsField() {
    open(1280, "light", "#orders");
    awaitText("#about", "Millrace pool");

    retype("maxThreads", "1");
    awaitText("#result", "token is missing or wrong");
    browser.switchTo().activeElement().sendKeys("secret", Keys.ENTER);
    awaitText("#result", "must not be below coreThreads");
    assertThat(browser.switchTo().activeElement().getDomAttribute("name")).isEqualTo("maxThreads");
    assertThat(find("[name=maxThreads]").getDomAttribute("aria-invalid")).isEqualTo("true");

    orders.setKeepAliveTime(5, SECONDS); // The form must not undo this.
    retype("maxThreads", "32");
    awaitText("#result", "from 8 to 32");
    assertThat(orders.limits()).isEqualTo(PoolLimits.of(2, 32, 100, Duration.ofSeconds(5)));

    find("#history button").sendKeys(Keys.ENTER);
    awaitText("#result", "from 32 to 8");
    assertThat(find("[name=maxThreads]").getDomProperty("value")).isEqualTo("8");
  }

  @Test
  void itSaysWhenItIsStaleAndRecoversByItself() {
    open(1280, "light", "");
    awaitText("#totals", "1 pool");

    console.close();
    awaitText("#stale", "has not answered since");
    fixture.pool("later");
    console = Console.builder(fixture.registry).port(console.uri().getPort()).start();

    awaitText("#totals", "2 pools");
    assertThat(find("#stale").isDisplayed()).isFalse();
  }

  private void open(int width, String scheme, String fragment) {
    browser.get("about:blank");
    browser.executeCdpCommand(
        "Emulation.setDeviceMetricsOverride",
        Map.of("width", width, "height", 900, "deviceScaleFactor", 1, "mobile", false));
    browser.executeCdpCommand(
        "Emulation.setEmulatedMedia",
        Map.of("features", List.of(Map.of("name", "prefers-color-scheme", "value", scheme))));
    browser.get(console.uri() + fragment);
  }

  private void assertFitsAndAsksOnlyItsOwnHost() {
    assertThat(browser.executeScript("return document.documentElement.scrollWidth <= innerWidth"))
        .isEqualTo(true);
    assertThat(
            (List<?>)
                browser.executeScript(
                    "return performance.getEntriesByType('resource').map(entry => entry.name)"))
        .isNotEmpty()
        .allMatch(address -> address.toString().startsWith(console.uri().toString()));
  }

  private static void retype(String field, String value) {
    find("[name=" + field + "]").sendKeys(Keys.chord(Keys.CONTROL, "a"), value, Keys.ENTER);
  }

  private static void awaitText(String selector, String part) {
    Fixture.until(selector + " says " + part, () -> text(selector).contains(part));
  }

  /** Reads in one step, since the page may replace the element at any moment. */
  private static String text(String selector) {
    return (String)
        browser.executeScript(
            "return document.querySelector(arguments[0])?.textContent ?? ''", selector);
  }

  private static WebElement find(String selector) {
    return browser.findElement(By.cssSelector(selector));
  }
}
