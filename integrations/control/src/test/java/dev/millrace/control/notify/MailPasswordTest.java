package dev.millrace.control.notify;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.control.Fixture;
import dev.millrace.control.PoolEvent;
import dev.millrace.control.mail.MailChannel;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** A password does not travel in the clear to a server that offers TLS. */
class MailPasswordTest {
  @AutoClose final Fixture fixture = new Fixture();

  @Test
  void tlsComesBeforeThePassword() throws Exception {
    assertThat(commandAfterGreeting(Map.of())).isEqualTo("STARTTLS");
  }

  @Test
  void theOwnerCanTurnThatOff() throws Exception {
    assertThat(commandAfterGreeting(Map.of("mail.smtp.starttls.enable", "false")))
        .startsWith("AUTH");
  }

  private String commandAfterGreeting(Map<String, String> own) throws Exception {
    try (ServerSocket server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      FutureTask<String> command = new FutureTask<>(() -> greetAndHangUp(server));
      new Thread(command).start();
      Properties settings = new Properties();
      settings.putAll(own);
      settings.put("mail.smtp.host", server.getInetAddress().getHostAddress());
      settings.put("mail.smtp.port", "" + server.getLocalPort());
      settings.put("mail.smtp.user", "pools");
      MailChannel channel = new MailChannel(settings, "secret", "a@shop.example", "b@shop.example");

      assertThatThrownBy(() -> channel.send(notification())).isInstanceOf(DeliveryException.class);
      return command.get(60, SECONDS);
    }
  }

  private static String greetAndHangUp(ServerSocket server) throws IOException {
    try (Socket client = server.accept()) {
      BufferedReader in =
          new BufferedReader(new InputStreamReader(client.getInputStream(), US_ASCII));
      client.getOutputStream().write("220 ready\r\n".getBytes(US_ASCII));
      in.readLine();
      client
          .getOutputStream()
          .write("250-hello\r\n250-STARTTLS\r\n250 AUTH PLAIN\r\n".getBytes(US_ASCII));
      return in.readLine();
    }
  }

  private Notification notification() {
    List<PoolEvent> events = new CopyOnWriteArrayList<>();
    fixture.pool("orders");
    Runnable unused = fixture.registry.subscribe(events::add);
    fixture.registry.change("ops", Map.of("orders.maxThreads", "9"));
    return new Notification("shop", "web-3", events.get(0), Map.of(), null);
  }
}
