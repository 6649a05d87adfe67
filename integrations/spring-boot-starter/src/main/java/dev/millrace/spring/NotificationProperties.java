package dev.millrace.spring;

import dev.millrace.control.mail.MailChannel;
import dev.millrace.control.notify.Channel;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.util.ClassUtils;

/**
 * Where alarms and changes are sent. A service is used if its address is set.
 *
 * @param application Names the application. The default is spring.application.name.
 * @param instance Names this JVM. The default is its process's number and its host.
 * @param webhookUrl The address of a JSON webhook.
 * @param webhookSecret The signing secret of a JSON webhook.
 * @param slackUrl The address of Slack's incoming webhook.
 * @param dingtalkUrl The address of DingTalk's robot.
 * @param dingtalkSecret The signing secret of DingTalk's robot.
 * @param wecomUrl The address of WeCom's robot.
 * @param larkUrl The address of Lark's bot.
 * @param larkSecret The signing secret of Lark's bot.
 * @param mailTo The recipients of e-mail, separated by commas. It needs angus-mail.
 * @param mailFrom The sender of e-mail.
 * @param mailPassword The password of mail.smtp.user.
 * @param mailSettings The properties of Jakarta Mail, such as mail.smtp.host.
 */
public record NotificationProperties(
    @Nullable String application,
    @Nullable String instance,
    @Nullable String webhookUrl,
    @Nullable String webhookSecret,
    @Nullable String slackUrl,
    @Nullable String dingtalkUrl,
    @Nullable String dingtalkSecret,
    @Nullable String wecomUrl,
    @Nullable String larkUrl,
    @Nullable String larkSecret,
    @Nullable String mailTo,
    @Nullable String mailFrom,
    @Nullable String mailPassword,
    @DefaultValue Map<String, String> mailSettings) {
  List<Channel> channels() {
    List<Channel> channels = new ArrayList<>();
    add(channels, "webhook-url", webhookUrl, url -> Channel.webhook(url, webhookSecret));
    add(channels, "slack-url", slackUrl, Channel::slack);
    add(channels, "dingtalk-url", dingtalkUrl, url -> Channel.dingTalk(url, dingtalkSecret));
    add(channels, "wecom-url", wecomUrl, Channel::weCom);
    add(channels, "lark-url", larkUrl, url -> Channel.lark(url, larkSecret));
    if (mailTo != null) {
      channels.add(mail(mailTo));
    }
    return channels;
  }

  /**
   * The address is a secret, so the error leaves out both it and the cause, which would quote it.
   */
  private static void add(
      List<Channel> channels, String key, @Nullable String url, Function<URI, Channel> kind) {
    try {
      if (url != null && !url.isBlank()) {
        channels.add(kind.apply(URI.create(url.strip())));
      }
    } catch (IllegalArgumentException malformed) {
      throw new IllegalArgumentException(
          "millrace.notifications." + key + " is not an HTTP or HTTPS address");
    }
  }

  private Channel mail(String to) {
    if (mailFrom == null
        || !ClassUtils.isPresent("jakarta.mail.Session", getClass().getClassLoader())) {
      throw new IllegalArgumentException(
          "millrace.notifications.mail-to needs mail-from, and angus-mail on the class path");
    }
    Properties settings = new Properties();
    settings.putAll(mailSettings);
    return MillraceProperties.naming(
        "millrace.notifications.mail-*",
        () -> new MailChannel(settings, mailPassword, mailFrom, to));
  }
}
