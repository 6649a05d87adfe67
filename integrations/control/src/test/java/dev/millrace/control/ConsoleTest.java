package dev.millrace.control;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.grack.nanojson.JsonObject;
import com.grack.nanojson.JsonParser;
import com.grack.nanojson.JsonParserException;
import dev.millrace.MillraceExecutor;
import dev.millrace.monitor.Alarms;
import dev.millrace.monitor.Diagnosis;
import dev.millrace.policy.PoolLimits;
import java.io.IOException;
import java.net.ConnectException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.SocketException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadPoolExecutor;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The console's API and its guards, over raw sockets, which can send any header. */
class ConsoleTest {
  private static final String BEARER = "Authorization: Bearer secret";

  @AutoClose final Fixture fixture = new Fixture();
  private final MillraceExecutor orders = fixture.pool("orders");
  private Console console;

  private record Reply(int status, String head, String body) {
    JsonObject json() throws JsonParserException {
      return JsonParser.object().from(body);
    }
  }

  @Test
  void itChangesALimitAndUndoesIt() throws Exception {
    console = builder().token("secret").start();

    Reply changed =
        send("PUT /api/pools/orders/limits", "{\"maxThreads\": 32, \"keepAlive\": \"5s\"}", BEARER);
    assertThat(orders.limits()).isEqualTo(PoolLimits.of(2, 32, 100, Duration.ofSeconds(5)));
    assertThat(get("/api/pools").json().getArray("pools").getObject(0).getObject("limits"))
        .containsEntry("maxThreads", "32");

    String undo = "POST /api/changes/" + changed.json().getObject("change").getInt("id") + "/undo";
    assertThat(send(undo, "", BEARER).status()).isEqualTo(200);
    assertThat(orders.getMaximumPoolSize()).isEqualTo(8);
    assertThat(send(undo, "", BEARER).status()).isEqualTo(409);
    assertThat(get("/api/changes").body()).contains("console from 127.0.0.1");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "{\"maxThreads\": 1} | maxThreads",
        "{\"maxThreads\": 9, \"keepAlive\": 5} | keepAlive",
        "{\"coreThreads\": 1.5} | coreThreads",
        "{\"queueCapacity\": null} | queueCapacity",
        "{\"threads\": 3} | threads",
        "{\"x.maxThreads\": 3} | x.maxThreads",
        "{\"alarms.x.maxThreads\": 3} | alarms.x.maxThreads",
        "[1] | ''",
        "{\"maxThreads\": | ''"
      })
  void anErrorNamesItsField(String body, String field) throws Exception {
    console = builder().token("secret").start();

    Reply reply = send("PUT /api/pools/orders/limits", body, BEARER);

    assertThat(List.of(reply.status(), reply.json().getString("field")))
        .isEqualTo(List.of(400, field));
    assertThat(orders.getMaximumPoolSize()).isEqualTo(8);
  }

  @ParameterizedTest
  @CsvSource({
    "X-None: none, 401",
    "Authorization: Bearer wrong, 401",
    "Authorization: Basic OnNlY3JldA==, 401",
    "Origin: http://elsewhere.example, 403",
    "Origin: null, 403",
    "Host: elsewhere.example, 403",
    "Host: 127.0.0.1.elsewhere.example, 403"
  })
  void aWriteNeedsTheTokenAndTheConsolesOwnOrigin(String header, int status) throws Exception {
    console = builder().token("secret").start();

    Reply reply =
        send(
            "PUT /api/pools/orders/limits",
            "{\"maxThreads\": 9}",
            header,
            status == 403 ? BEARER : "X-None: none");

    assertThat(reply.status()).isEqualTo(status);
    assertThat(orders.getMaximumPoolSize()).isEqualTo(8);
  }

  @ParameterizedTest
  @CsvSource({
    "ops.example, https://ops.example, 200",
    "ops.example, https://OPS.example:8443, 200",
    "127.0.0.1:8990, https://ops.example, 200",
    "ops.example, https://elsewhere.example, 403",
    "ops.example, https://ops.example.elsewhere.example, 403",
    "ops.example, https://ops.example:1@elsewhere.example, 403",
    "ops.example, null, 403",
    "elsewhere.example, http://elsewhere.example, 403",
    "127.0.0.1:8990, http://elsewhere.example, 403"
  })
  void behindAProxyAPageOfAnAllowedHostMayWrite(String host, String origin, int status)
      throws Exception {
    console = builder().token("secret").allowHost("ops.example").start();

    Reply reply =
        send(
            "PUT /api/pools/orders/limits",
            "{\"maxThreads\": 9}",
            "Host: " + host,
            "Origin: " + origin,
            BEARER);

    assertThat(reply.status()).isEqualTo(status);
    assertThat(orders.getMaximumPoolSize()).isEqualTo(status == 200 ? 9 : 8);
  }

  @ParameterizedTest
  @CsvSource({
    "Origin: http://127.0.0.1:1, X-None: none, 403",
    "Sec-Fetch-Site: cross-site, Sec-Fetch-Mode: no-cors, 403",
    "Sec-Fetch-Site: same-site, Sec-Fetch-Mode: cors, 403",
    "Sec-Fetch-Site: cross-site, Sec-Fetch-Dest: iframe, 403",
    "Sec-Fetch-Site: none, Sec-Purpose: prefetch, 403",
    "Sec-Fetch-Site: none, Sec-Purpose: prefetch;prerender, 403",
    "Sec-Fetch-Site: none, Sec-Fetch-Dest: document, 200",
    "Sec-Fetch-Site: cross-site, Sec-Fetch-Dest: document, 200",
    "Sec-Fetch-Site: same-origin, Origin: http://localhost:1, 200",
    "Sec-Fetch-Site: same-origin, Host: elsewhere.example, 403"
  })
  void aForeignPageMayOnlyLinkToIt(String header, String another, int status) throws Exception {
    console = builder().start();

    assertThat(send("GET /api/pools", "", header, another).status()).isEqualTo(status);
  }

  @Test
  void anUndoWithAnotherChangesTimeIsRefusedAndNotRecorded() throws Exception {
    console = builder().token("secret").start();
    Change change = fixture.registry.change("ops", Map.of("orders.maxThreads", "9")).orElseThrow();
    String undo = "POST /api/changes/" + change.id() + "/undo?time=";

    assertThat(send(undo + change.time().minusSeconds(1), "", BEARER).status()).isEqualTo(409);
    assertThat(fixture.registry.history()).containsExactly(change);
    assertThat(send(undo + change.time(), "", BEARER).status()).isEqualTo(200);
  }

  @Test
  void withoutATokenItIsReadOnlyAndOnLoopback() throws Exception {
    console = builder().allowHost("LocalHost").start();

    assertThat(console.uri().toString()).matches("http://127.0.0.1:\\d+/");
    assertThat(get("/").head()).containsIgnoringCase("Content-Security-Policy: default-src 'self'");
    assertThat(send("GET /api/pools", "", "Host: localhost:443").json())
        .containsEntry("writable", false);
    assertThat(send("GET /api/pools", "", "Host: elsewhere.example").status()).isEqualTo(403);
    assertThat(send("PUT /api/pools/orders/limits", "{}", BEARER).body()).contains("read-only");
  }

  @Test
  void onAnyOtherAddressEverythingNeedsTheToken() throws Exception {
    Console.Builder open = builder().address(new InetSocketAddress(0).getAddress());
    assertThatIllegalStateException()
        .isThrownBy(open::start)
        .withMessageContaining("needs a token");
    console = open.token("secret").start();

    assertReadingNeedsTheToken("X-None: none");
  }

  @ParameterizedTest
  @ValueSource(strings = {"Host: ops.example:443", "Host: localhost", "Host: 127.0.0.1:8990"})
  void onceAnotherHostIsAllowedEverythingNeedsTheToken(String host) throws Exception {
    Console.Builder proxied = builder().allowHost("Ops.example");
    assertThatIllegalStateException()
        .isThrownBy(proxied::start)
        .withMessageContaining("allows the host ops.example needs a token");
    console = proxied.token("secret").start();

    assertReadingNeedsTheToken(host);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Forwarded: for=192.0.2.7",
        "X-Forwarded-For: 192.0.2.7",
        "x-forwarded-proto: https",
        "X-Real-IP: 192.0.2.7",
        "CF-Connecting-IP: 192.0.2.7",
        "X-Envoy-External-Address: 192.0.2.7",
        "Via: 1.1 gateway"
      })
  void aProxyThatWasNeverNamedNeedsTheTokenToo(String header) throws Exception {
    console = builder().start();
    Reply refused = send("GET /api/pools/orders/diagnosis", "", header);
    assertThat(refused.status()).isEqualTo(403);
    assertThat(refused.body()).contains("no token", "proxy");

    console = builder().token("secret").start();
    assertReadingNeedsTheToken(header);
    assertThat(get("/api/pools").status()).isEqualTo(200);
  }

  @Test
  void aProxyThatAddsNoHeaderIsKnownByItsProtocol() throws Exception {
    console = builder().token("secret").start();
    String asNginxAsks = "GET /api/pools HTTP/1.0\r\nHost: " + console.uri().getAuthority();

    assertThat(exchange(asNginxAsks, "").status()).isEqualTo(401);
    assertThat(exchange(asNginxAsks + "\r\n" + BEARER, "").status()).isEqualTo(200);
  }

  private void assertReadingNeedsTheToken(String header) throws IOException {
    for (String line : List.of("GET /", "GET /main.js", "GET /api/pools/orders/diagnosis")) {
      assertThat(send(line, "", header).status()).isEqualTo(401);
      assertThat(send(line, "", header, "Authorization: Bearer wrong").status()).isEqualTo(401);
      assertThat(send(line, "", header, BEARER).status()).isEqualTo(200);
      assertThat(send(line, "", header, "Authorization: Basic OnNlY3JldA==").status())
          .isEqualTo(200);
    }
  }

  @Test
  void itServesNothingButItsOwnPaths() throws Exception {
    console = builder().token("secret").start();

    for (String path :
        List.of(
            "/../Console.class",
            "/%2e%2e/Console.class",
            "/missing.js",
            "/api/pools/none",
            "/api/other")) {
      assertThat(get(path).status()).as(path).isEqualTo(404);
    }
    assertThat(get("/api/pools/orders/limits").status()).isEqualTo(405);
    assertThat(send("PUT /api/pools/orders/limits", " ".repeat(5_000) + "{}", BEARER).status())
        .isEqualTo(413);
    assertThat(send("PUT /api/pools/orders/limits", "{\"a\":" + "[".repeat(4_000), BEARER).status())
        .isEqualTo(400);
  }

  @Test
  void anyNameWorksInAPath() throws Exception {
    MillraceExecutor odd = fixture.pool("a/b c+d?é.v2");
    console = builder().token("secret").start();

    send("PUT /api/pools/a%2Fb%20c+d%3F%C3%A9.v2/limits", "{\"maxThreads\": 9}", BEARER);

    assertThat(odd.getMaximumPoolSize()).isEqualTo(9);
    assertThat(get("/api/pools/-?name=a%2Fb+c%2Bd%3F%C3%A9.v2").json())
        .containsEntry("name", "a/b c+d?é.v2");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "GET / HTTP/1.1\r\nHost: loc",
        "PUT /api/pools/orders/limits HTTP/1.1\r\nHost: localhost\r\n"
            + BEARER
            + "\r\nContent-Length: 9\r\n\r\n{"
      })
  void aClientThatStallsIsCutOff(String halfARequest) throws Exception {
    Console.Builder builder = builder().token("secret");
    builder.requestTime = Duration.ofMillis(100);
    console = builder.start();

    try (Socket slow = connect()) {
      slow.getOutputStream().write(halfARequest.getBytes(UTF_8));

      assertThat(endsWithNoReply(slow)).isTrue();
    }
  }

  private static boolean endsWithNoReply(Socket socket) throws IOException {
    try {
      return socket.getInputStream().read() == -1;
    } catch (SocketException reset) {
      return true; // A close sends a reset if the server had not yet read the bytes.
    }
  }

  @Test
  void itAnswersWhileEveryPoolIsStuckAndListsTheTroubledFirst() throws Exception {
    MillraceExecutor stuck =
        fixture.register(
            "stuck", Fixture.builder("stuck").threads(2).timing().label(task -> "sync").build());
    fixture.registry.watch("stuck", Alarms.none().onAllBusy(Duration.ZERO));
    fixture.registry.watch(Alarms.none());
    fixture.hang(orders, 5);
    fixture.hang(stuck, 5);
    console = builder().start();
    Fixture.until(
        "the alarm is raised",
        () -> !fixture.registry.pool("stuck").orElseThrow().alarms().isEmpty());

    assertThat(get("/api/pools").json().getArray("pools").getObject(0))
        .containsEntry("name", "stuck");
    JsonObject detail = get("/api/pools/stuck").json();
    assertThat(detail.getArray("running").getObject(0)).containsEntry("label", "sync");
    assertThat(detail.getObject("series").getArray("oldestWaitMillis")).isNotEmpty();
    assertThat(get("/api/pools/stuck/diagnosis").json().getString("text"))
        .contains("SLOW_DEPENDENCY", "callTheSupplier");
  }

  @Test
  void itAnswersWhileAPoolCannotEvenBeRead() throws Exception {
    Semaphore readable = new Semaphore(1);
    fixture.register(
        "frozen",
        new ThreadPoolExecutor(1, 1, 0, SECONDS, new LinkedBlockingQueue<>()) {
          @Override
          public int getActiveCount() {
            readable.acquireUninterruptibly();
            readable.release();
            return 0;
          }
        });
    console = builder().start();
    readable.acquire();
    Fixture.until("the sampler is stuck", readable::hasQueuedThreads);

    assertThat(List.of(get("/api/pools").status(), get("/api/pools/frozen").status()))
        .containsOnly(200);
    readable.release();
  }

  @Test
  void closingTheRegistryLeavesNoThreadAndNoPort(@TempDir Path folder) throws Exception {
    Set<Thread> before = Thread.getAllStackTraces().keySet();
    console = builder().start();
    fixture.registry.follow(ConfigSource.file(folder.resolve("missing")));
    get("/api/pools/orders/diagnosis");
    List<Thread> added =
        Thread.getAllStackTraces().keySet().stream()
            .filter(thread -> !before.contains(thread))
            .toList();

    fixture.registry.close();

    assertThat(added).hasSizeGreaterThan(3).allMatch(Thread::isDaemon);
    Fixture.until("they have ended", () -> added.stream().noneMatch(Thread::isAlive));
    assertThatThrownBy(this::connect).isInstanceOf(ConnectException.class);
    assertThatIllegalStateException().isThrownBy(builder()::start).withMessageContaining("closed");
  }

  @Test
  void aDiagnosisHasTheTimeAtWhichItWasMadeHoweverOftenItIsAskedFor() throws Exception {
    List<Instant> made = new CopyOnWriteArrayList<>();
    fixture.register(
        "timed",
        new MillraceExecutor(Fixture.builder("timed")) {
          @Override
          public Diagnosis diagnose() {
            made.add(Instant.now());
            return super.diagnose();
          }
        });
    Instant start = Instant.now();
    console = builder().start();

    for (int i = 0; i < 3; i++) {
      String time = get("/api/pools/timed/diagnosis").json().getString("time");
      assertThat(Instant.parse(time)).isBetween(start, made.get(made.size() - 1));
    }
  }

  @Test
  void anErrorFromAPoolGetsAnAnswer() throws IOException {
    fixture.register(
        "broken",
        new MillraceExecutor(Fixture.builder("broken")) {
          @Override
          public Diagnosis diagnose() {
            throw new LinkageError("broken");
          }
        });
    console = builder().start();

    assertThat(get("/api/pools/broken/diagnosis").status()).isEqualTo(500);
  }

  private Console.Builder builder() {
    return Console.builder(fixture.registry).port(0);
  }

  private Socket connect() throws IOException {
    Socket socket = new Socket(console.uri().getHost(), console.uri().getPort());
    socket.setSoTimeout(30_000);
    return socket;
  }

  private Reply get(String path) throws IOException {
    return send("GET " + path, "");
  }

  private Reply send(String line, String body, String... headers) throws IOException {
    List<String> head =
        new ArrayList<>(
            List.of(line + " HTTP/1.1", "Connection: close", "Content-Length: " + body.length()));
    head.addAll(List.of(headers));
    if (head.stream().noneMatch(header -> header.startsWith("Host:"))) {
      head.add("Host: " + console.uri().getAuthority());
    }
    return exchange(String.join("\r\n", head), body);
  }

  private Reply exchange(String head, String body) throws IOException {
    try (Socket socket = connect()) {
      socket.getOutputStream().write((head + "\r\n\r\n" + body).getBytes(UTF_8));
      String[] reply =
          new String(socket.getInputStream().readAllBytes(), UTF_8).split("\r\n\r\n", 2);
      return new Reply(Integer.parseInt(reply[0].substring(9, 12)), reply[0], reply[1]);
    }
  }
}
