package dev.millrace.control.notify;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.Authenticator;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.PasswordAuthentication;
import java.net.Proxy;
import java.net.ProxySelector;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketAddress;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** One HTTP attempt, against servers that misbehave, and through proxies. */
class EndpointTest {
  private static final Duration NEVER = Duration.ofHours(1);

  @AutoClose final FakeService service = new FakeService();
  @AutoClose final FakeService proxy = new FakeService();
  @AutoClose final ServerSocket raw = new ServerSocket(0, 5, InetAddress.getLoopbackAddress());
  private final ProxySelector jvmsSelector = ProxySelector.getDefault();
  private final Authenticator jvmsAuthenticator = Authenticator.getDefault();
  private Socket client;

  EndpointTest() throws IOException {}

  @AfterEach
  void restoreTheJvm() throws IOException {
    ProxySelector.setDefault(jvmsSelector);
    Authenticator.setDefault(jvmsAuthenticator);
    if (client != null) {
      client.close();
    }
  }

  @Test
  void aRequestHasALengthAndOffersNoUpgradeAndAReplyMayBeEmpty() throws Exception {
    service.willReply(204, "");

    assertThat(new Endpoint(service.url(), null).post(Map.of()).isSuccess()).isTrue();

    assertThat(service.next().headers()).containsKey("Content-length").doesNotContainKey("Upgrade");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"", "HTTP/1.1 200 OK\r\nX: ", "HTTP/1.1 200 OK\r\nContent-Length: 9\r\n\r\nx"})
  @Tag("slow")
  void aReplyThatStallsTimesOutAndIsHungUpOn(String start) throws Exception {
    FutureTask<Reply> attempt = attempt(Duration.ofSeconds(2));
    new Thread(attempt).start();

    answer(start);
    assertThatThrownBy(() -> attempt.get(60, SECONDS))
        .cause()
        .isInstanceOf(DeliveryException.class)
        .hasMessageContaining("timed out")
        .hasMessageNotContaining("secretpart");
    assertThat(client.getInputStream().readAllBytes()).asString(UTF_8).endsWith("{}");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "HTTP/1.1 200 OK\r\nContent-Length: 9\r\n\r\nx"})
  void anInterruptEndsAnAttempt(String start) throws Exception {
    FutureTask<Reply> attempt = attempt(NEVER);
    Thread thread = new Thread(attempt);
    thread.start();

    answer(start);
    thread.interrupt();

    assertThatThrownBy(() -> attempt.get(60, SECONDS)).cause().hasMessage("it was interrupted");
  }

  @Test
  void aNoContentReplyThatClaimsABodyCountsAsDelivered() throws Exception {
    FutureTask<Reply> attempt = attempt(NEVER);
    new Thread(attempt).start();

    answer("HTTP/1.1 204 No Content\r\nTransfer-Encoding: chunked\r\n\r\n0\r\n\r\n");
    assertThat(attempt.get(60, SECONDS).isSuccess()).isTrue();
  }

  @Test
  void aMalformedErrorReplyMayPass() throws Exception {
    FutureTask<Reply> attempt = attempt(NEVER);
    new Thread(attempt).start();

    answer("HTTP/1.1 503 Busy\r\nContent-Length: 0, 0\r\n\r\n");
    assertThatThrownBy(() -> attempt.get(60, SECONDS))
        .cause()
        .isInstanceOfSatisfying(
            DeliveryException.class, failure -> assertThat(failure.retryAfter()).isPresent());
  }

  @Test
  void onlyTheStartOfAnEndlessReplyIsRead() throws Exception {
    FutureTask<Reply> attempt = attempt(NEVER);
    new Thread(attempt).start();

    answer("HTTP/1.1 200 OK\r\nContent-Length: 999999999\r\n\r\n" + "x".repeat(9_000));
    assertThat(attempt.get(60, SECONDS).body()).hasSize(ReplyBody.MOST_BYTES);
  }

  @Test
  void theJvmsProxyIsUsedEvenIfItIsSetLater() throws Exception {
    Endpoint endpoint = new Endpoint(service.url(), null);
    endpoint.post(Map.of());
    useProxy(Proxy.Type.HTTP);

    endpoint.post(Map.of());

    assertThat(service.requests).hasSize(1);
    assertThat(proxy.requests).hasSize(1);
  }

  @Test
  void theJvmsPasswordGoesToTheProxyAndNotToTheService() throws Exception {
    useProxy(Proxy.Type.HTTP);
    Authenticator.setDefault(
        new Authenticator() {
          @Override
          protected PasswordAuthentication getPasswordAuthentication() {
            return new PasswordAuthentication("me", "word".toCharArray());
          }
        });
    proxy.willReply(407, "", Map.of("Proxy-Authenticate", "Basic realm=\"office\""));
    proxy.willReply(401, "", Map.of("WWW-Authenticate", "Basic realm=\"service\""));

    assertThatThrownBy(() -> Channel.webhook(service.url(), null).send(Events.refusal("")))
        .isInstanceOf(DeliveryException.class);

    assertThat(proxy.requests)
        .anyMatch(request -> request.headers().containsKey("Proxy-Authorization"))
        .noneMatch(request -> request.headers().containsKey("Authorization"));
  }

  @Test
  void aSocksProxyIsNotGoneRound() {
    useProxy(Proxy.Type.SOCKS);

    assertThatThrownBy(() -> new Endpoint(service.url(), null).post(Map.of()))
        .hasMessageContaining("SOCKS");
    assertThat(service.requests).isEmpty();
  }

  private FutureTask<Reply> attempt(Duration timeout) {
    URI url = URI.create("http://127.0.0.1:" + raw.getLocalPort() + "/secretpart");
    return new FutureTask<>(() -> new Endpoint(url, null, timeout).post(Map.of()));
  }

  private void answer(String start) throws IOException {
    raw.setSoTimeout(60_000);
    client = raw.accept();
    client.setSoTimeout(60_000);
    assertThat(client.getInputStream().read()).isEqualTo('P');
    client.getOutputStream().write(start.getBytes(UTF_8));
  }

  /** It applies to this test's service alone. */
  private void useProxy(Proxy.Type type) {
    Proxy chosen =
        new Proxy(
            type, new InetSocketAddress(InetAddress.getLoopbackAddress(), proxy.url().getPort()));
    ProxySelector.setDefault(
        new ProxySelector() {
          @Override
          public List<Proxy> select(URI url) {
            boolean isOurs =
                url.getScheme().equals("http") && url.getPort() == service.url().getPort();
            return List.of(isOurs ? chosen : Proxy.NO_PROXY);
          }

          @Override
          public void connectFailed(URI url, SocketAddress address, IOException failure) {}
        });
  }
}
