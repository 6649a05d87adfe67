package dev.millrace.control.mail;

import dev.millrace.control.internal.Daemons;
import dev.millrace.control.internal.Text;
import dev.millrace.control.notify.Channel;
import dev.millrace.control.notify.DeliveryException;
import dev.millrace.control.notify.Notification;
import jakarta.mail.Address;
import jakarta.mail.Message;
import jakarta.mail.MessagingException;
import jakarta.mail.Session;
import jakarta.mail.Transport;
import jakarta.mail.internet.AddressException;
import jakarta.mail.internet.InternetAddress;
import jakarta.mail.internet.MimeMessage;
import java.time.Duration;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.Semaphore;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Sends notifications by e-mail, over SMTP. A mailbox that fails does not stop the others.
 *
 * <p>Each recipient has a queue and a copy of its own, and at most two are served at once. A
 * message has up to 100,000 bytes. After a reply of 4xx it is tried again.
 */
public final class MailChannel implements Channel {
  private static final String TIMEOUT_MILLIS = "10000";
  private static final int LONGEST_SUBJECT = 200;
  private static final int MOST_BYTES = 100_000;

  /** Servers limit each client's connections. With two, one slow mailbox holds up no other. */
  private final Semaphore connections = new Semaphore(2, /* fair= */ true);

  private final Session session;
  private final @Nullable String password;
  private final InternetAddress from;
  private final InternetAddress[] to;

  /**
   * Makes a channel.
   *
   * @param settings those of Jakarta Mail, such as {@code mail.smtp.host}, {@code mail.smtp.port},
   *     {@code mail.smtp.user} and {@code mail.smtp.starttls.required}. Each time-out is 10 seconds
   *     unless it is set
   * @param password that user's, or null if the server needs none. With one, the channel uses
   *     STARTTLS where the server offers it
   * @param from the sender's address
   * @param to the recipients' addresses, separated by commas
   * @throws IllegalArgumentException naming a missing host or a bad address
   */
  public MailChannel(Properties settings, @Nullable String password, String from, String to) {
    Properties all = new Properties();
    Stream.of("connectiontimeout", "timeout", "writetimeout")
        .forEach(key -> all.setProperty("mail.smtp." + key, TIMEOUT_MILLIS));
    all.setProperty("mail.smtp.starttls.enable", String.valueOf(password != null));
    all.setProperty("mail.smtp.sendpartial", "true");
    all.putAll(settings);
    if (all.getProperty("mail.smtp.host") == null) {
      throw new IllegalArgumentException("The settings need mail.smtp.host");
    }
    this.session = Session.getInstance(all);
    this.password = password;
    this.from = addresses(from)[0];
    this.to = Stream.of(addresses(to)).distinct().toArray(InternetAddress[]::new);
  }

  @Override
  public String name() {
    return "e-mail at " + session.getProperty("mail.smtp.host");
  }

  @Override
  public int mergedBytes() {
    return MOST_BYTES;
  }

  @Override
  public boolean wantsSourceChanges() {
    return false;
  }

  /** Each sends its own copy, whose header still names every recipient. */
  @Override
  public List<Channel> perRecipient() {
    return Stream.of(to).<Channel>map(Mailbox::new).toList();
  }

  /**
   * Sends one message to all the recipients. If the server takes it for only some of them, the
   * others are logged and it counts as sent, since another attempt would reach some twice.
   */
  @Override
  public void send(Notification notification) throws DeliveryException {
    sendTo(to, notification);
  }

  private void sendTo(InternetAddress[] recipients, Notification notification)
      throws DeliveryException {
    try {
      MimeMessage message = new MimeMessage(session);
      message.setFrom(from);
      message.setRecipients(Message.RecipientType.TO, to);
      message.setSubject(Text.cut(notification.title(), LONGEST_SUBJECT), "UTF-8");
      message.setText(notification.text(), "UTF-8");
      message.saveChanges();
      transfer(message, recipients);
    } catch (MessagingException thrown) {
      SmtpFailure failure = new SmtpFailure(thrown);
      if (!failure.reachedSome()) {
        throw failure.toDeliveryException();
      }
      failure.missed().forEach(address -> logMissed(address, notification));
    } catch (InterruptedException stopped) {
      Thread.currentThread().interrupt();
      throw new DeliveryException("it was interrupted", Duration.ZERO);
    }
  }

  private void transfer(MimeMessage message, InternetAddress[] recipients)
      throws MessagingException, InterruptedException {
    Transport transport = session.getTransport(recipients[0]);
    String user = session.getProperty("mail.smtp.user");
    connections.acquire();
    try {
      transport.connect(user, user == null ? null : password);
      transport.sendMessage(message, recipients);
    } finally {
      hangUp(transport);
    }
  }

  private void hangUp(Transport transport) {
    try {
      transport.close();
    } catch (MessagingException ignored) {
      // The message's fate is settled. To report this would have it sent twice.
    } finally {
      connections.release();
    }
  }

  private void logMissed(Address address, Notification notification) {
    Daemons.LOG.log(
        System.Logger.Level.WARNING,
        Text.oneLine(
            "Channel %s: %s was refused, and did not get: %s"
                .formatted(name(), address, notification.title())));
  }

  private static InternetAddress[] addresses(String text) {
    try {
      InternetAddress[] addresses = InternetAddress.parse(text);
      if (addresses.length == 0) {
        throw new AddressException("it is empty");
      }
      for (InternetAddress address : addresses) {
        address.validate();
      }
      return addresses;
    } catch (AddressException e) {
      throw new IllegalArgumentException(
          "\"" + text + "\" is no e-mail address: " + e.getMessage(), e);
    }
  }

  /** One recipient. */
  private final class Mailbox implements Channel {
    private final InternetAddress address;

    Mailbox(InternetAddress address) {
      this.address = address;
    }

    @Override
    public String name() {
      return MailChannel.this.name() + " to " + address.getAddress();
    }

    @Override
    public int mergedBytes() {
      return MOST_BYTES;
    }

    @Override
    public void send(Notification notification) throws DeliveryException {
      sendTo(new InternetAddress[] {address}, notification);
    }
  }
}
