package dev.millrace.control;

/**
 * Keeps the console's answers from its page until the test lets them through. The requests do reach
 * the console. They are held inside the browser, so that the page's time-out plays no part.
 */
final class SlowAnswers {
  private final Chromium browser;

  /** Takes over the page that is open. */
  SlowAnswers(Chromium browser) {
    this.browser = browser;
    browser.executeScript(
        """
        const fetchNow = fetch;
        window.held = [];
        window.fetch = async (url, options) => {
          const isSlow = window.slowPaths?.test(url.pathname);
          const reply = await fetchNow(url, { ...options, signal: null });
          const answer = await reply.json();
          if (isSlow) await new Promise((release) => held.push({ path: url.pathname, release }));
          return { ok: reply.ok, status: reply.status, json: async () => answer };
        };
        """);
  }

  /** From now on, holds the answers to just those requests whose path ends in this pattern. */
  void hold(String paths) {
    browser.executeScript("window.slowPaths = new RegExp(`(${arguments[0]})$`)", paths);
  }

  void awaitHeld(String pathEnd) {
    Fixture.until(
        pathEnd + " is held",
        () ->
            (Boolean)
                browser.executeScript(
                    "return held.some(({ path }) => path.endsWith(arguments[0]))", pathEnd));
  }

  /** Lets through what is held for a path, and returns once the page has dealt with it. */
  void release(String pathEnd) {
    browser.executeAsyncScript(
        """
        const [pathEnd, done] = arguments;
        held.filter(({ path }) => path.endsWith(pathEnd)).forEach(({ release }) => release());
        held = held.filter(({ path }) => !path.endsWith(pathEnd));
        setTimeout(done);
        """,
        pathEnd);
  }
}
