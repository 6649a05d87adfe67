package dev.millrace.control.mail;

import dev.millrace.control.internal.Text;
import dev.millrace.control.notify.Channel;
import dev.millrace.control.notify.DeliveryException;
import dev.millrace.control.notify.Notification;
import jakarta.mail.AuthenticationFailedException;
import jakarta.mail.Message;
import jakarta.mail.MessagingException;
import jakarta.mail.SendFailedException;
import jakarta.mail.Session;
import jakarta.mail.Transport;
import jakarta.mail.internet.AddressException;
import jakarta.mail.internet.InternetAddress;
import jakarta.mail.internet.MimeMessage;
import java.time.Duration;
import java.util.Properties;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Sends notifications by e-mail, over SMTP. */
public final class MailChannel implements Channel {
  private static final String TIMEOUT_MILLIS = "10000";
  private static final int LONGEST_SUBJECT = 200;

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
    all.putAll(settings);
    if (all.getProperty("mail.smtp.host") == null) {
      throw new IllegalArgumentException("The settings need mail.smtp.host");
    }
    this.session = Session.getInstance(all);
    this.password = password;
    this.from = addresses(from)[0];
    this.to = addresses(to);
  }

  @Override
  public String name() {
    return "e-mail at " + session.getProperty("mail.smtp.host");
  }

  @Override
  public void send(Notification notification) throws DeliveryException {
    try {
      MimeMessage message = new MimeMessage(session);
      message.setFrom(from);
      message.setRecipients(Message.RecipientType.TO, to);
      message.setSubject(Text.cut(notification.title(), LONGEST_SUBJECT), "UTF-8");
      message.setText(notification.text(), "UTF-8");
      Transport.send(message, session.getProperty("mail.smtp.user"), password);
    } catch (AuthenticationFailedException refused) {
      throw new DeliveryException("the server refused the user or the password", null);
    } catch (MessagingException failure) {
      boolean badAddress =
          failure instanceof SendFailedException sending
              && sending.getInvalidAddresses() != null
              && sending.getInvalidAddresses().length > 0;
      throw new DeliveryException(
          String.valueOf(failure.getMessage()), badAddress ? null : Duration.ZERO);
    }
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
}
